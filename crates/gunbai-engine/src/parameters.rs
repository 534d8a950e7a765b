//! The numbers that steer the search, by name, so that a tuner can set them.

/// What a tuner needs to know of one of the [`Parameters`].
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// The name of its field.
    pub name: &'static str,
    /// The least value with which the search works.
    pub least: i32,
    /// The greatest.
    pub most: i32,
    /// A change that is large enough to show in a match.
    pub step: i32,
}

/// Each has a value for every search, `or` another for one that a policy guides.
macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $value:literal $(or $guided:literal)? in $least:literal..=$most:literal by $step:literal;)*) => {
        /// Margins are in centipawns, reductions in 1,024ths of a ply, and weights in 128ths.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Parameters {
            $($(#[$doc])* pub(crate) $name: i32,)*
        }

        impl Parameters {
            /// The built-in values, for a search that is `guided` by a policy or for one that is not.
            #[must_use]
            pub fn built_in(guided: bool) -> Parameters {
                Parameters { $($name: $(if guided { $guided } else)? { $value },)* }
            }

            /// All of them, in the order of [`Parameters::values`].
            pub const ALL: &[Parameter] =
                &[$(Parameter { name: stringify!($name), least: $least, most: $most, step: $step },)*];

            /// Their values.
            #[must_use]
            pub fn values(&self) -> Vec<i32> {
                vec![$(self.$name,)*]
            }

            /// These values, each brought into its range. Missing ones are those of a search without a policy.
            #[must_use]
            pub fn from_values(values: impl IntoIterator<Item = i32>) -> Parameters {
                let mut values = values.into_iter();
                Parameters { $($name: values.next().unwrap_or($value).clamp($least, $most),)* }
            }
        }
    };
}

parameters! {
    /// Half the width of the first window at the root.
    aspiration_margin = 24 in 5..=200 by 14;
    /// How much less a late move is reduced at the root than below it.
    root_reduction_relief = 1024 or 930 in -2048..=3072 by 900;

    /// Reverse futility: the margin, its growth with each ply, and what an improving position takes off.
    reverse_futility_margin = 20 or 15 in -100..=400 by 50;
    reverse_futility_per_ply = 90 or 113 in 20..=400 by 35;
    reverse_futility_improving = 90 in 0..=300 by 60;
    /// Razoring: the margin, and its growth with the square of the depth.
    razor_margin = 300 or 331 in 0..=1500 by 180;
    razor_per_square = 300 in 30..=900 by 140;
    /// Null move: its reduction, and that reduction's growth with each ply.
    null_move_reduction = 4096 or 4366 in 2048..=9216 by 1200;
    null_move_per_ply = 342 in 0..=768 by 150;
    /// The least depth at which a node without a table move is searched a ply less deeply.
    unknown_node_depth = 4 in 2..=12 by 2;

    /// Late move pruning: the moves searched at an improving node, and their growth with the square of the depth, in eighths.
    late_moves = 8 or 5 in 1..=24 by 4;
    late_moves_per_square = 24 or 28 in 4..=64 by 9;
    /// The material that a noisy move, and a check, may lose for each ply of depth.
    noisy_loss_per_ply = 400 or 320 in 40..=900 by 150;
    check_loss_per_ply = 400 or 498 in 40..=900 by 150;
    /// The material that a quiet move may lose, by the square of the depth.
    quiet_loss_per_square = 35 or 54 in 4..=150 by 18;
    /// Futility: the margin, and its growth with each ply.
    futility_margin = 130 or 52 in -50..=500 by 80;
    futility_per_ply = 120 or 128 in 20..=400 by 50;
    /// The weight of a move's history in the depth by which it is pruned.
    pruning_history_weight = 16 or 28 in 0..=80 by 12;
    /// A quiet move is skipped if its history is this far below zero for each ply.
    history_pruning_per_ply = 4000 or 4686 in 300..=12000 by 2200;

    /// Singular extensions: the least depth, the margin for each ply in eighths, and the further margin for two plies.
    singular_depth = 6 in 3..=10 by 1;
    singular_per_ply = 16 or 9 in 2..=120 by 12;
    double_extension_margin = 40 in 0..=400 by 40;

    /// Late move reductions: the base, and the weight of the product of the logarithms of depth and number.
    reduction = 768 or 1410 in -1024..=3072 by 500;
    reduction_growth = 112 or 129 in 40..=240 by 28;
    /// How much of a move's history takes one part off its reduction.
    reduction_history_divisor = 10 in 3..=60 by 4;
    /// What is added to a reduction at a node that is expected to fail high, is not improving, or has children that
    /// often fail high.
    reduction_cut = 1536 or 1266 in 0..=4096 by 700;
    reduction_not_improving = 512 in -512..=2048 by 500;
    reduction_cutoffs = 768 in -512..=2048 by 600;
    /// What is taken off on a principal variation, for a noisy move, and for a check.
    relief_pv = 1024 or 1253 in -512..=3072 by 700;
    relief_noisy = 1024 or 462 in -1024..=3072 by 700;
    relief_check = 1024 or -370 in -1024..=3072 by 700;

    /// The history bonus for each ply of depth, what is taken off that, and the most.
    history_per_ply = 220 or 334 in 60..=900 by 100;
    history_offset = 80 in -200..=200 by 60;
    history_most = 2200 in 600..=6000 by 900;
    /// The twelfths of that bonus that moves tried in vain lose, and that the move that made a node fail low gains.
    history_penalty_twelfths = 8 in 1..=24 by 4;
    history_parent_twelfths = 4 in 0..=24 by 4;
    /// The weight of a quiet move's change to the evaluation in its history.
    history_evaluation_weight = 256 in 0..=1280 by 220;
    /// The weight of a move's patterns in its reduction and pruning.
    pattern_weight = 64 in 0..=192 by 40;
    /// A noisy move that loses more than this waits until after the quiet ones.
    good_noisy_loss = 60 in 0..=900 by 120;
    /// The weight of the correction histories.
    correction_weight = 128 or 153 in 0..=320 by 60;

    /// Quiescence: what a noisy move may gain beyond its material, and how many that give no check are tried.
    quiescence_margin = 200 or 229 in -100..=800 by 140;
    quiescence_moves = 3 in 1..=8 by 1;

    /// With a policy, a move's promise takes the place of its history. It is 0 at this surprise, in 64ths of a bit,
    /// and loses so much for each further 64th.
    even_surprise = 384 in 0..=900 by 70;
    surprise_weight = 63 in 8..=160 by 14;
    /// The weight of the history in it, and what the killer gets.
    guided_history_weight = 87 in 0..=320 by 40;
    killer_bonus = 8340 in 0..=40000 by 4000;
    /// The promise of a killer that is tried before the policy is asked.
    killer_promise = 8000 in -10000..=30000 by 4000;
    /// The least promise that is searched at depth 0, and how it falls with each ply and with their square.
    least_promise = 4182 in -30000..=20000 by 3000;
    promise_per_ply = 1400 in 0..=12000 by 1000;
    promise_per_square = 80 in 20..=600 by 60;
    /// How it rises with the centipawns that the node is behind, and how many of those count.
    deficit_weight = 1012 in 0..=4000 by 450;
    deficit_most = 1500 in 100..=5000 by 600;
    /// How it falls in check, on a principal variation, and at the root.
    promise_in_check = 1040 in -20000..=30000 by 4000;
    promise_on_pv = 4000 in -10000..=30000 by 4000;
    promise_at_root = 6000 in -10000..=30000 by 4000;
    /// A shortlist will do if the moves that it leaves out promise less than this above the least.
    shortlist_margin = 3000 in -20000..=20000 by 2500;
    /// A node is futile if it is behind by this margin, which grows with the square of the depth. Its checks are then
    /// judged among themselves, so each gets this much more surprise.
    futile_node_margin = 78 in -100..=900 by 90;
    futile_node_per_square = 45 in 10..=400 by 35;
    futile_surprise = 133 in 0..=600 by 80;
}

impl Parameters {
    /// What a move of this `surprise` promises before its history is known.
    #[inline(always)]
    pub(crate) fn promise(&self, surprise: i32) -> i32 {
        (self.even_surprise - surprise) * self.surprise_weight
    }

    /// The least promise that an ordinary node of `depth` searches.
    #[inline(always)]
    pub(crate) fn promise_floor(&self, depth: i32) -> i32 {
        self.least_promise - (self.promise_per_ply + self.promise_per_square * depth) * depth
    }
}
