//! Work on a sample of the points does not depend on their order, and loses no class.

use crate::support::*;
use neuron_lab::certify::median_touch;
use neuron_lab::data::Class;
use neuron_lab::experiment::View;
use neuron_lab::geometry::point;
use neuron_lab::math::{extent, random, shuffle};
use neuron_lab::model::{Neighbourhoods, Norm};
use neuron_lab::scene::Landscape;
use neuron_lab::{Experiment, finish};
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_sample_has_every_class_and_stands_for_all_the_points(count in 1..3000_usize, period in 2..900_usize, most in 4..300_usize) {
        let rows: Vec<Vec<f64>> = (0..count).map(|row| vec![0.0, if row % period == 1 { 1.0 } else { -1.0 }]).collect();
        let data = table(&rows);
        let sample = data.sample_of(0..count, most);
        prop_assert!(sample.len().abs_diff(most.min(count)) <= 1 && sample.is_sorted_by(|a, b| a.0 < b.0));
        for class in [Class::POSITIVE, Class::NEGATIVE] {
            let stood_for = sample.iter().filter(|&&(row, _)| data.class(row) == class).map(|(_, count)| count).sum();
            assert_close(&[stood_for], &[data.count(class) as f64], 1e-12);
        }
    }
}

#[test]
fn the_fallback_size_is_the_same_whatever_the_rhythm_of_the_rows() {
    let mut rows: Vec<Vec<f64>> =
        serde_json::from_value(reference_json("hard/periodic-rows.json")["data"]["points"].take()).unwrap();
    let balls = Neighbourhoods::with_lengths(Norm::L2, &[vec![1.0; 2]], 0.0);
    let size = |rows: &[Vec<f64>]| finish(median_touch(&table(rows), &balls));
    let mut sizes = vec![size(&rows)];
    rows.rotate_left(1);
    sizes.push(size(&rows));
    shuffle(&mut rows, &mut random(1, 0));
    sizes.push(size(&rows));
    let (smallest, largest) = extent(sizes.clone());
    assert!(largest < 1.15 * smallest, "{sizes:?}");
}

#[test]
fn the_descent_goes_down_the_landscape_of_a_rare_class() {
    let session = finish(Experiment::parse(&reference("hard/landscape-rare-class.json")).unwrap().train());
    let landscape = Landscape::new(&session.runs[0], &View::default()).unwrap();
    let path: Vec<_> = session.runs[0]
        .log
        .curve
        .iter()
        .map(|at| point(at.output_neurons[1], at.output_neurons[2]))
        .collect();
    let drawn = landscape.losses(&path);
    for (&place, drawn) in path.iter().zip(&drawn) {
        assert_close(&[drawn / landscape.loss_at(place)], &[1.0], 0.1);
    }
    assert!(drawn.windows(2).all(|pair| pair[1] < 1.002 * pair[0]), "{drawn:?}");
}
