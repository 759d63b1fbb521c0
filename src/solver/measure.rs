/// What makes one split of the possible codes better than another: a cost for a part of each size.
/// The lowest score wins. Costs must be convex, so that an even split is the best one.
pub struct Measure {
    costs: Vec<i64>,
    /// The cost of the part in which the guess is the secret.
    pub win: i64,
    /// Whether the score is the largest cost rather than the sum.
    worst_case: bool,
    /// Scores this close are a tie.
    pub slack: i64,
}

/// Fractions are fixed-point, so that sums do not depend on their order or on the platform.
pub const UNIT: f64 = (1u64 << 40) as f64;

impl Measure {
    pub fn largest_part(codes: usize) -> Measure {
        Measure { worst_case: true, ..Measure::whole(codes, |size| size) }
    }

    pub fn squared_parts(codes: usize) -> Measure {
        Measure::whole(codes, |size| size * size)
    }

    pub fn most_parts(codes: usize) -> Measure {
        Measure::whole(codes, |size| (size - 1).max(0))
    }

    pub fn entropy(codes: usize) -> Measure {
        Measure {
            slack: (1e-9 * UNIT) as i64,
            ..Measure::fractional(codes, 0.0, |size| size * libm::log2(size))
        }
    }

    pub fn fractional(codes: usize, win: f64, cost: impl Fn(f64) -> f64) -> Measure {
        let fixed = |size| if size == 0 { 0 } else { libm::round(cost(size as f64) * UNIT) as i64 };
        Measure { win: (win * UNIT) as i64, ..Measure::whole(codes, fixed) }
    }

    fn whole(codes: usize, cost: impl Fn(i64) -> i64) -> Measure {
        let costs: Vec<i64> = (0..=codes as i64 + 1).map(cost).collect();
        Measure { win: costs[1], costs, worst_case: false, slack: 0 }
    }

    #[inline(always)]
    pub fn cost(&self, size: u32) -> i64 {
        self.costs[size as usize]
    }

    #[inline(always)]
    pub fn combine(&self, score: i64, cost: i64) -> i64 {
        if self.worst_case { score.max(cost) } else { score + cost }
    }

    /// The least that `size` codes can cost when spread over `parts` answers.
    #[inline(always)]
    pub fn even_split(&self, size: u32, parts: u32) -> i64 {
        if self.worst_case {
            return self.cost(size.div_ceil(parts));
        }
        let (each, larger) = (size / parts, size % parts);
        self.cost(each) * i64::from(parts - larger) + self.cost(each + 1) * i64::from(larger)
    }
}
