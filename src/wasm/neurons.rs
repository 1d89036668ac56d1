//! The program for single neurons: the same source as `full`, built without that feature.

mod lab;

fn main() {}
