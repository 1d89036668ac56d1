//! The ε at which two neighbourhoods of different classes first touch. No network can beat it.

use super::cloud::Cloud;
use super::forest::Forest;
use super::sieve::Sieve;
use crate::data::{Class, Dataset};
use crate::math::lanes::LANES;
use crate::math::{extent, median};
use crate::model::Neighbourhoods;
use crate::pace;

/// Above this many points, the median is taken over a sample.
const MEDIAN_SAMPLE: usize = 2000;
/// With more features than this, a tree rules out too little to pay.
const FEATURES_FOR_A_TREE: usize = 24;

/// Infinite with only one class.
pub async fn ceiling(data: &Dataset, shapes: &Neighbourhoods) -> f64 {
    let mut ceiling = f64::INFINITY;
    let groups = groups(data, shapes);
    for (i, classes) in groups.iter().enumerate() {
        let cloud = Cloud::new(data, shapes, classes).await;
        let search = Search::new(&cloud).await;
        let mut done = i * data.len();
        for (own, members) in cloud.members.iter().enumerate() {
            let earlier: Vec<usize> = (0..own).collect();
            for rows in members.chunks(LANES) {
                let mut touches = vec![ceiling; rows.len()];
                search.first_touches(&cloud, rows, &earlier, &mut touches).await;
                (ceiling, _) = extent(touches);
                done += rows.len();
                pace::report(done, groups.len() * data.len());
            }
        }
    }
    ceiling
}

/// The median, over the points, of the ε at which each first touches another class.
pub async fn median_touch(data: &Dataset, shapes: &Neighbourhoods) -> f64 {
    let sample = data.sample(MEDIAN_SAMPLE);
    let mut rows = vec![Vec::new(); data.task().class_count()];
    sample.iter().for_each(|&row| rows[data.class(row).0].push(row));
    let mut touches: Vec<Vec<f64>> = rows.iter().map(|rows| vec![f64::INFINITY; rows.len()]).collect();
    for classes in groups(data, shapes) {
        let cloud = Cloud::new(data, shapes, &classes).await;
        let search = Search::new(&cloud).await;
        for (own, &Class(class)) in classes.iter().enumerate() {
            let others: Vec<usize> = (0..classes.len()).filter(|&other| other != own).collect();
            for (rows, touches) in rows[class].chunks(LANES).zip(touches[class].chunks_mut(LANES)) {
                search.first_touches(&cloud, rows, &others, touches).await;
            }
        }
    }
    let mut touches = touches.concat();
    // Where most points coincide with one of another class, only the others have a size to offer.
    if 2 * touches.iter().filter(|&&touch| touch == 0.0).count() > touches.len() {
        touches.retain(|&touch| touch > 0.0);
    }
    median(touches)
}

/// Classes that can be compared in the same coordinates: all of them where they share a shape, or else each pair.
fn groups(data: &Dataset, shapes: &Neighbourhoods) -> Vec<Vec<Class>> {
    let present: Vec<Class> = data.task().classes().filter(|&class| data.count(class) > 0).collect();
    if present.len() > 1 && shapes.axes.len() == 1 {
        return vec![present];
    }
    let with_later =
        |i: usize| present[i + 1..].iter().map(|&later| vec![present[i], later]).collect::<Vec<_>>();
    (0..present.len()).flat_map(with_later).collect()
}

enum Search {
    Forest(Forest),
    Sieve(Sieve),
}

impl Search {
    async fn new(cloud: &Cloud) -> Self {
        if cloud.coordinates.map.size() > FEATURES_FOR_A_TREE {
            Self::Sieve(Sieve::new(cloud).await)
        } else {
            Self::Forest(Forest::new(cloud).await)
        }
    }

    /// As [`Sieve::first_touches`].
    async fn first_touches(&self, cloud: &Cloud, rows: &[usize], others: &[usize], best: &mut [f64]) {
        match self {
            Self::Sieve(sieve) => sieve.first_touches(cloud, rows, others, best).await,
            Self::Forest(forest) => {
                for (&row, best) in rows.iter().zip(best) {
                    *best = forest.first_touch(cloud, row, others, *best).await;
                }
            }
        }
    }
}
