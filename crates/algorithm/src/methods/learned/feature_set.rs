//! How a network's features are declared: each once, with its name, its groups and its value. See
//! [`features!`].

use super::feature_group::FeatureGroup;
use crate::simd::{max, min, round_to_bits};

/// One input of a network.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Feature {
    /// Such as `words.cosine_paragraph`.
    pub name: String,
    /// A model that is trained without any of these does not use it.
    pub groups: Vec<FeatureGroup>,
}

impl Feature {
    pub(super) fn add_member(&self, name: &str, groups: &[FeatureGroup]) -> Self {
        let dot = if self.name.is_empty() { "" } else { "." };
        Self { name: format!("{}{dot}{name}", self.name), groups: [&self.groups, groups].concat() }
    }
}

/// One number from 0 to 1, or a struct of named ones.
pub trait Features: Copy {
    /// How many numbers it has.
    const COUNT: usize;

    /// Describes the numbers, in the order of [`Self::write`], as members of `parent`.
    fn describe(parent: &Feature) -> Vec<Feature>;

    /// Fills the first [`Self::COUNT`] elements of `output`.
    fn write(&self, output: &mut [f32]);

    /// The inverse of [`Self::write`].
    fn read(values: &[f32]) -> Self;

    /// Combines each number with the same one of `other`.
    fn zip(&self, other: &Self, combine: impl Fn(f32, f32) -> f32 + Copy) -> Self;

    /// The numbers, in order.
    #[inline(always)]
    fn to_array<const COUNT: usize>(&self) -> [f32; COUNT] {
        const { assert!(COUNT == Self::COUNT) };
        let mut values = [0.0; COUNT];
        self.write(&mut values);
        values
    }
}

impl Features for f32 {
    const COUNT: usize = 1;

    fn describe(parent: &Feature) -> Vec<Feature> {
        vec![parent.clone()]
    }

    #[inline(always)]
    fn write(&self, output: &mut [f32]) {
        output[0] = *self;
    }

    #[inline(always)]
    fn read(values: &[f32]) -> Self {
        values[0]
    }

    #[inline(always)]
    fn zip(&self, other: &Self, combine: impl Fn(f32, f32) -> f32 + Copy) -> Self {
        combine(*self, *other)
    }
}

/// Declares features as a struct, with a function `new` that computes them:
///
/// ```text
/// features! {
///     pub struct Shape(statistics: &PageStatistics) {
///         is_in_title: f32 [PageShape] = statistics.is_in_title.into(),
///     }
/// }
/// ```
///
/// A field is a number or another such struct. Its [`FeatureGroup`]s stand in brackets.
///
/// A `packed struct` has the function `pack` instead, which gives the [`Packed`] features. Its values
/// may be packed already, so that what many pairs share is quantised only once.
macro_rules! features {
    (
        $(#[$about:meta])*
        $visibility:vis struct $set:ident($($argument:ident: $source:ty),* $(,)?) {
            $($(#[$doc:meta])* $name:ident: $kind:ty [$($group:ident),*] = $value:expr,)*
        }
    ) => {
        features!(@declare $(#[$about])* $visibility $set { $($(#[$doc])* $name: $kind [$($group),*],)* });

        impl $set {
            #[inline(always)]
            pub(crate) fn new($($argument: $source),*) -> Self {
                Self { $($name: $value,)* }
            }
        }
    };
    (
        $(#[$about:meta])*
        $visibility:vis packed struct $set:ident($($argument:ident: $source:ty),* $(,)?) {
            $($(#[$doc:meta])* $name:ident: $kind:ty [$($group:ident),*] = $value:expr,)*
        }
    ) => {
        features!(@declare $(#[$about])* $visibility $set { $($(#[$doc])* $name: $kind [$($group),*],)* });

        impl $set {
            #[inline(always)]
            pub(crate) fn pack($($argument: $source),*) -> Packed<{ <$set>::COUNT }> {
                let (mut packed, mut end) = (Packed::default(), 0);
                $(
                    end += <$kind>::COUNT;
                    let member = Packed::<{ <$kind>::COUNT }>::from($value);
                    packed.0[end - <$kind>::COUNT..end].copy_from_slice(&member.0);
                )*
                packed
            }
        }
    };
    (
        @declare $(#[$about:meta])* $visibility:vis $set:ident {
            $($(#[$doc:meta])* $name:ident: $kind:ty [$($group:ident),*],)*
        }
    ) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default)]
        $visibility struct $set {
            $($(#[$doc])* pub(crate) $name: $kind,)*
        }

        const _: () = {
            use $crate::methods::learned::feature_set::{Feature, Features};

            impl Features for $set {
                const COUNT: usize = 0 $(+ <$kind>::COUNT)*;

                fn describe(parent: &Feature) -> Vec<Feature> {
                    [$(<$kind>::describe(&parent.add_member(
                        stringify!($name),
                        &[$($crate::methods::learned::feature_group::FeatureGroup::$group),*],
                    )),)*].concat()
                }

                #[inline(always)]
                fn write(&self, output: &mut [f32]) {
                    let mut end = 0;
                    $(
                        end += <$kind>::COUNT;
                        self.$name.write(&mut output[end - <$kind>::COUNT..]);
                    )*
                }

                #[inline(always)]
                fn read(values: &[f32]) -> Self {
                    let mut end = 0;
                    Self {
                        $($name: {
                            end += <$kind>::COUNT;
                            <$kind>::read(&values[end - <$kind>::COUNT..])
                        },)*
                    }
                }

                #[inline(always)]
                fn zip(&self, other: &Self, combine: impl Fn(f32, f32) -> f32 + Copy) -> Self {
                    Self { $($name: self.$name.zip(&other.$name, combine),)* }
                }
            }
        };
    };
}
pub(super) use features;

/// The features of two pages, in a form that does not depend on which comes first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ordered<T> {
    pub lower: T,
    pub higher: T,
}

impl<T: Features> Ordered<T> {
    #[inline(always)]
    pub fn new(left: &T, right: &T) -> Self {
        Self { lower: left.zip(right, min), higher: left.zip(right, max) }
    }
}

impl<T: Features> Features for Ordered<T> {
    const COUNT: usize = 2 * T::COUNT;

    fn describe(parent: &Feature) -> Vec<Feature> {
        ["lower", "higher"].map(|name| T::describe(&parent.add_member(name, &[]))).concat()
    }

    #[inline(always)]
    fn write(&self, output: &mut [f32]) {
        self.lower.write(output);
        self.higher.write(&mut output[T::COUNT..]);
    }

    #[inline(always)]
    fn read(values: &[f32]) -> Self {
        Self { lower: T::read(values), higher: T::read(&values[T::COUNT..]) }
    }

    #[inline(always)]
    fn zip(&self, other: &Self, combine: impl Fn(f32, f32) -> f32 + Copy) -> Self {
        Self {
            lower: self.lower.zip(&other.lower, combine),
            higher: self.higher.zip(&other.higher, combine),
        }
    }
}

/// Features quantised to a byte each, for what is kept of every pair.
#[derive(Clone, Copy)]
pub struct Packed<const COUNT: usize>(pub [u8; COUNT]);

impl<const COUNT: usize> Default for Packed<COUNT> {
    fn default() -> Self {
        Self([0; COUNT])
    }
}

impl<const COUNT: usize> Packed<COUNT> {
    /// Rounds each feature to a multiple of 1/255.
    #[inline(always)]
    pub fn new(features: &impl Features) -> Self {
        let mut bytes = [0; COUNT];
        for (byte, value) in bytes.iter_mut().zip(features.to_array::<COUNT>()) {
            *byte = round_to_bits(min(max(value, 0.0), 1.0) * 255.0) as u8;
        }
        Self(bytes)
    }

    /// The rounded features, in order.
    #[inline(always)]
    pub fn to_array(&self) -> [f32; COUNT] {
        let mut values = [0.0; COUNT];
        for (value, &byte) in values.iter_mut().zip(&self.0) {
            *value = f32::from(byte) * (1.0 / 255.0);
        }
        values
    }

    /// The bytes of the features that `copy` takes from these.
    #[inline(always)]
    pub fn select<T: Features, Selected: Features, const SELECTED: usize>(
        &self,
        copy: impl Fn(&T) -> Selected,
    ) -> Packed<SELECTED> {
        // Copying the features' own indices shows where each goes, and the compiler folds that.
        let (mut indices, mut selected) = ([0.0; COUNT], Packed::default());
        indices.iter_mut().zip(0_u8..).for_each(|(value, index)| *value = index.into());
        for (byte, index) in
            selected.0.iter_mut().zip(copy(&T::read(&indices)).to_array::<SELECTED>())
        {
            *byte = self.0[index as usize];
        }
        selected
    }

    /// The rounded features.
    #[inline(always)]
    pub fn unpack<T: Features>(&self) -> T {
        T::read(&self.to_array())
    }
}

impl<T: Features, const COUNT: usize> From<T> for Packed<COUNT> {
    #[inline(always)]
    fn from(features: T) -> Self {
        Self::new(&features)
    }
}

/// The packed form of [`Ordered`].
impl<const HALF: usize, const COUNT: usize> From<[Packed<HALF>; 2]> for Packed<COUNT> {
    #[inline(always)]
    fn from([left, right]: [Packed<HALF>; 2]) -> Self {
        const { assert!(COUNT == 2 * HALF) };
        let mut packed = Self::default();
        for index in 0..HALF {
            packed.0[index] = left.0[index].min(right.0[index]);
            packed.0[HALF + index] = left.0[index].max(right.0[index]);
        }
        packed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    features! {
        struct Both(left: f32, right: f32) {
            sum: f32 [] = left + right,
            each: Ordered<f32> [Fields] = Ordered::new(&left, &right),
        }
    }

    features! {
        packed struct PackedBoth(left: f32, right: f32) {
            sum: f32 [] = left + right,
            each: Ordered<f32> [Fields] = [left, right].map(Packed::<1>::from),
        }
    }

    #[test]
    fn packing_the_members_equals_packing_the_whole() {
        assert_eq!(PackedBoth::pack(0.4, 0.2).0, [153, 51, 102]);
        assert_eq!(Packed::new(&Both::new(0.4, 0.2)).0, [153, 51, 102]);
    }

    #[test]
    fn aligns_names_groups_and_values() {
        let features = Both::describe(&Feature::default());
        let names: Vec<_> = features.iter().map(|feature| feature.name.as_str()).collect();
        assert_eq!(names, ["sum", "each.lower", "each.higher"]);
        assert!(features[0].groups.is_empty());
        assert_eq!(features[2].groups, [FeatureGroup::Fields]);
        assert_eq!(Both::new(2.0, 1.0).to_array(), [3.0, 1.0, 2.0]);
    }

    #[test]
    fn packs_to_the_nearest_step() {
        assert_eq!(Packed::new(&Both::new(0.999, 0.4)).0, [255, 102, 255]);
        let unpacked: Both = Packed([255, 0, 51]).unpack();
        assert_eq!(unpacked.to_array().map(|value| (value * 10.0).round()), [10.0, 0.0, 2.0]);
    }

    #[test]
    fn selects_bytes_by_the_features_that_are_copied() {
        let swap =
            |it: &Ordered<Ordered<f32>>| Ordered { lower: it.higher.lower, higher: it.lower.lower };
        assert_eq!(Packed([10, 20, 30, 40]).select(swap).0, [30, 10]);
    }
}
