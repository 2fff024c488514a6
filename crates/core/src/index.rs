//! Each index space has its own type, so that one cannot be used for another.

use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use crate::page::Page;

/// An index type.
pub trait Idx: Copy + Ord + Hash + Debug + Send + Sync + From<usize> {
    /// The index as a number.
    fn index(self) -> usize;
}

impl Idx for usize {
    fn index(self) -> usize {
        self
    }
}

macro_rules! define_index {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            /// The index as a number.
            #[inline(always)]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl From<usize> for $name {
            #[inline(always)]
            fn from(index: usize) -> Self {
                Self(index as u32)
            }
        }

        impl Idx for $name {
            #[inline(always)]
            fn index(self) -> usize {
                self.index()
            }
        }
    };
}

define_index! {
    /// A page of a [`Collection`](crate::Collection), in input order.
    PageIndex
}

define_index! {
    /// A document: a distinct page that has content, or a seed's page. Methods cluster documents.
    DocumentIndex
}

define_index! {
    /// A leaf of a dendrogram: a document, an empty page, or a subject of a user's label.
    NodeIndex
}

/// A dendrogram's first nodes are the documents.
impl From<DocumentIndex> for NodeIndex {
    fn from(document: DocumentIndex) -> Self {
        Self(document.0)
    }
}

impl Index<PageIndex> for Vec<Page> {
    type Output = Page;

    fn index(&self, page: PageIndex) -> &Page {
        &self[page.index()]
    }
}

/// A vector that only `I` can index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IndexVec<I, T> {
    /// The values, in order of index.
    pub raw: Vec<T>,
    index_type: PhantomData<I>,
}

impl<I: Idx, T> IndexVec<I, T> {
    /// `length` copies of `value`.
    pub fn repeat(value: T, length: usize) -> Self
    where
        T: Clone,
    {
        vec![value; length].into()
    }

    /// The number of values.
    pub fn len(&self) -> usize {
        self.raw.len()
    }

    /// Whether there is no value.
    pub fn is_empty(&self) -> bool {
        self.raw.is_empty()
    }

    /// The value at `index`, if that is in range.
    pub fn get(&self, index: I) -> Option<&T> {
        self.raw.get(index.index())
    }

    /// Appends `value`, and returns its index.
    pub fn push(&mut self, value: T) -> I {
        self.raw.push(value);
        I::from(self.len() - 1)
    }

    /// The indices, in order.
    pub fn indices(&self) -> impl Iterator<Item = I> + Clone + use<I, T> {
        (0..self.len()).map(I::from)
    }

    /// The values, in order.
    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        self.raw.iter()
    }

    /// Each index with its value.
    pub fn iter_enumerated(&self) -> impl Iterator<Item = (I, &T)> {
        self.indices().zip(&self.raw)
    }
}

impl<I, T> From<Vec<T>> for IndexVec<I, T> {
    fn from(raw: Vec<T>) -> Self {
        Self { raw, index_type: PhantomData }
    }
}

impl<I, T> FromIterator<T> for IndexVec<I, T> {
    fn from_iter<Values: IntoIterator<Item = T>>(values: Values) -> Self {
        Vec::from_iter(values).into()
    }
}

impl<I: Idx, T> Index<I> for IndexVec<I, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: I) -> &T {
        &self.raw[index.index()]
    }
}

impl<I: Idx, T> IndexMut<I> for IndexVec<I, T> {
    #[inline(always)]
    fn index_mut(&mut self, index: I) -> &mut T {
        &mut self.raw[index.index()]
    }
}
