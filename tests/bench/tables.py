"""Compares the default network with scikit-learn on the same folds of some public tables.

Needs scikit-learn, statsmodels and pandas, which ship the tables. Run it from the project's root.
"""

import json
import subprocess
import tempfile
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import datasets
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from statsmodels.api import datasets as surveys


def labelled(features, classes):
    return features.assign(target=[f"class {value}" for value in classes])


def tables():
    yield "Noisy answers (generated)", pd.read_csv("tests/reference/hard/noisy-table.csv")
    for name, load in [
        ("Iris", datasets.load_iris),
        ("Wine", datasets.load_wine),
        ("Breast cancer", datasets.load_breast_cancer),
    ]:
        yield name, labelled(*load(return_X_y=True, as_frame=True))
    features, progress = datasets.load_diabetes(return_X_y=True, as_frame=True)
    yield "Diabetes, above the median", labelled(features, progress > progress.median())
    votes = surveys.anes96.load_pandas().data
    yield "Election survey 1996", labelled(votes.drop(columns="vote"), votes.vote)
    marriages = surveys.fair.load_pandas().data.sample(1000, random_state=1)
    yield "Marriage survey, 1,000 rows", labelled(marriages.drop(columns="affairs"), marriages.affairs > 0)
    visits = surveys.randhie.load_pandas().data.sample(1000, random_state=1)
    yield "Visits to a doctor, 1,000 rows", labelled(visits.drop(columns="mdvis"), visits.mdvis > 1)
    trips = surveys.modechoice.load_pandas().data
    yield "Choice of transport", labelled(trips.drop(columns=["individual", "choice"]), trips.choice)


def ours(table):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "table.csv"
        table.to_csv(file, index=False)
        command = ["cargo", "run", "--quiet", "--example", "evaluate_table", file]
        return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def accuracy(classifier, points, tests):
    right = []
    for test in tests:
        training = np.delete(points, test, axis=0)
        model = make_pipeline(StandardScaler(), classifier).fit(training[:, :-1], training[:, -1])
        right.extend(model.predict(points[test, :-1]) == points[test, -1])
    return np.mean(right)


warnings.simplefilter("ignore")
print("| Table | Rows × features | L2 chosen | Default | With L2 = 0 | Logistic regression | MLP |")
for name, table in tables():
    found = ours(table)
    points = np.array(found["points"])
    peers = [LogisticRegression(), MLPClassifier(random_state=1)]
    shares = [1 - np.mean(found[key]) for key in ["default", "unpenalised"]]
    shares += [accuracy(peer, points, found["tests"]) for peer in peers]
    size = f"{len(points):,} × {points.shape[1] - 1}"
    print(
        "|",
        " | ".join([name, size, f"{found['l2']:g}"] + [f"{100 * share:.1f}" for share in shares]),
        "|",
        flush=True,
    )
