//! A neuron's activation over the range that its sum can take, and straight lines beside it.

use crate::model::Activation;

#[derive(Clone, Copy)]
pub struct Span {
    activation: Activation,
    /// The range of the sum z.
    pub low: f64,
    pub high: f64,
    /// f at those ends. Every activation rises, so this is the range of the output.
    pub at_low: f64,
    pub at_high: f64,
    /// The slope of the chord between the ends.
    pub slope: f64,
}

impl Span {
    pub fn new(activation: Activation, low: f64, high: f64) -> Self {
        let high = high.max(low);
        let at_low = activation.value(low);
        let at_high = activation.value(high);
        let slope = if high > low { ((at_high - at_low) / (high - low)).clamp(0.0, 1.0) } else { 0.0 };
        Self { activation, low, high, at_low, at_high, slope }
    }

    pub fn is_straight(self) -> bool {
        let has_no_kink = self.activation == Activation::Relu && (self.low >= 0.0 || self.high <= 0.0);
        has_no_kink || self.activation == Activation::Identity || self.low == self.high
    }

    /// Each (z, f(z)) where f(z) − slope·z can be at an extreme: the ends, and where the graph has that slope.
    pub fn extremes(self, slope: f64) -> impl Iterator<Item = (f64, f64)> {
        let parallel = self.activation.where_slope_is(slope.max(0.0));
        let inside = [-parallel, parallel].into_iter().filter(move |&z| self.low < z && z < self.high);
        let ends = [(self.low, self.at_low), (self.high, self.at_high)];
        ends.into_iter().chain(inside.map(move |z| (z, self.activation.value(z))))
    }

    /// The range of f(z) − slope·z, with the chord's slope.
    pub fn gaps(self) -> (f64, f64) {
        crate::math::extent(self.extremes(self.slope).map(|(z, a)| a - self.slope * z))
    }

    /// ReLU is cut at its kink, and the others in the middle of their outputs, where they are steep.
    pub fn halves(self) -> [Self; 2] {
        let middle = 0.5 * (self.at_low + self.at_high);
        let cut = match self.activation {
            Activation::Relu => 0.0,
            _ => crate::math::bisect(self.low, self.high, 8, |z| self.activation.value(z) < middle).1,
        };
        let cut = cut.clamp(self.low, self.high);
        [Self::new(self.activation, self.low, cut), Self::new(self.activation, cut, self.high)]
    }
}
