"""Runs an exported file in another program, and prints what that makes of it as JSON.

run.py onnx|python FILE POINTS_AS_JSON
run.py formulas FILE
run.py marabou ONNX_FILE VNNLIB_FILE...
"""

import json
import runpy
import sys


def onnx_outputs(path: str, points: str) -> dict:
    import numpy
    import onnx
    import onnxruntime

    onnx.checker.check_model(path, full_check=True)
    session = onnxruntime.InferenceSession(path, providers=["CPUExecutionProvider"])
    precision = numpy.float64 if session.get_inputs()[0].type == "tensor(double)" else numpy.float32
    results = session.run(None, {"x": numpy.array(json.loads(points), dtype=precision)})
    return {output.name: result.tolist() for output, result in zip(session.get_outputs(), results)}


def python_outputs(path: str, points: str) -> dict:
    module = runpy.run_path(path)
    names = [name for name in ["scores", "probabilities", "predict"] if name in module]
    return {name: [module[name](x) for x in json.loads(points)] for name in names}


def formula_results(path: str) -> dict:
    """The first sheet as its formulas compute it, and as it was saved."""
    import formulas
    import openpyxl

    solution = formulas.ExcelModel().loads(path).finish().calculate()
    sheet = openpyxl.load_workbook(path, data_only=True).worksheets[0]
    prefix = f"{sheet.title.upper()}'!"
    computed = {
        name.split(prefix)[1]: cells.value[0][0] for name, cells in solution.items() if prefix in name
    }
    return {
        "computed": [[computed[cell.coordinate] for cell in row] for row in sheet.iter_rows()],
        "saved": [[cell.value for cell in row] for row in sheet.iter_rows()],
    }


def marabou_answers(network: str, *claims: str) -> list[str]:
    from maraboupy import Marabou

    options = Marabou.createOptions(verbosity=0)
    return [
        Marabou.read_onnx(network).solve(propertyFilename=claim, verbose=False, options=options)[0]
        for claim in claims
    ]


PROGRAMS = {
    "onnx": onnx_outputs,
    "python": python_outputs,
    "formulas": formula_results,
    "marabou": marabou_answers,
}

print(json.dumps(PROGRAMS[sys.argv[1]](*sys.argv[2:]), default=float))
