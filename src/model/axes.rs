//! The matrix A whose columns are a neighbourhood's semi-axes.

use crate::math::{Matrix, length};

/// An upright shape keeps only its diagonal, so a ball in n dimensions takes n numbers and not n².
#[derive(Clone, Debug, PartialEq)]
pub struct Axes {
    /// For each feature: which semi-axes reach along it, and how far.
    rows: Vec<Vec<(usize, f64)>>,
}

impl Axes {
    /// Semi-axes of the given lengths, the first two turned anticlockwise by `degrees`.
    pub fn turned(lengths: &[f64], degrees: f64) -> Self {
        let mut rows: Vec<_> = lengths.iter().copied().enumerate().map(|entry| vec![entry]).collect();
        if let [first, second, ..] = *lengths
            && degrees != 0.0
        {
            let sin = libm::sin(degrees.to_radians());
            let cos = libm::cos(degrees.to_radians());
            rows[0] = vec![(0, cos * first), (1, -sin * second)];
            rows[1] = vec![(0, sin * first), (1, cos * second)];
        }
        Self { rows }
    }

    pub fn from_matrix(matrix: &Matrix) -> Self {
        Self {
            rows: (0..matrix.size()).map(|i| matrix.row(i).iter().copied().enumerate().collect()).collect(),
        }
    }

    pub fn to_matrix(&self) -> Matrix {
        let mut matrix = Matrix::zero(self.size());
        for (feature, axis, value) in self.entries() {
            matrix.row_mut(feature)[axis] = value;
        }
        matrix
    }

    /// The same neighbourhood after each feature has been multiplied by its `factor`.
    pub fn stretched(&self, factor: impl Fn(usize) -> f64) -> Self {
        let mut stretched = self.clone();
        for (feature, row) in stretched.rows.iter_mut().enumerate() {
            row.iter_mut().for_each(|(_, value)| *value *= factor(feature));
        }
        stretched
    }

    pub fn size(&self) -> usize {
        self.rows.len()
    }

    /// Each entry's feature, semi-axis and value.
    pub fn entries(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(feature, row)| row.iter().map(move |&(axis, value)| (feature, axis, value)))
    }

    /// The entries that are kept of one feature's row.
    pub fn along(&self, feature: usize) -> Vec<f64> {
        self.rows[feature].iter().map(|&(_, value)| value).collect()
    }

    /// Whether each semi-axis runs along its own feature.
    pub fn is_upright(&self) -> bool {
        self.entries().all(|(feature, axis, value)| feature == axis || value == 0.0)
    }

    /// A·v
    pub fn apply(&self, v: &[f64]) -> Vec<f64> {
        let sum = |row: &Vec<(usize, f64)>| row.iter().fold(0.0, |sum, &(axis, value)| sum + value * v[axis]);
        self.rows.iter().map(sum).collect()
    }

    /// Aᵀ·w
    pub fn apply_transposed(&self, w: &[f64]) -> Vec<f64> {
        let mut sums = vec![0.0; self.size()];
        for (row, factor) in self.rows.iter().zip(w) {
            for &(axis, value) in row {
                sums[axis] += factor * value;
            }
        }
        sums
    }

    /// x + A·v
    pub fn place(&self, x: &[f64], v: &[f64]) -> Vec<f64> {
        self.apply(v).iter().zip(x).map(|(offset, x)| offset + x).collect()
    }

    pub fn lengths(&self) -> Vec<f64> {
        self.columns().iter().map(|column| column_length(column)).collect()
    }

    /// For perpendicular semi-axes, A⁻¹ is the transpose with each row divided by its squared length.
    pub fn inverse(&self) -> Self {
        let mut rows = self.columns();
        for row in &mut rows {
            let size = column_length(row);
            row.iter_mut().for_each(|(_, value)| *value = *value / size / size);
        }
        Self { rows }
    }

    fn columns(&self) -> Vec<Vec<(usize, f64)>> {
        let mut columns = vec![Vec::new(); self.size()];
        for (feature, axis, value) in self.entries() {
            columns[axis].push((feature, value));
        }
        columns
    }
}

fn column_length(column: &[(usize, f64)]) -> f64 {
    length(&column.iter().map(|&(_, value)| value).collect::<Vec<_>>())
}
