//! What c2rust's output needs here, where it has no crates and overflow is checked.

use std::num::Wrapping;
use std::ops::{Add, Div, Mul, Neg, RangeInclusive, Rem, Sub};

/// A number, and the type whose operators treat it as the C does: integers wrap, signed ones too.
pub trait Number: Sized {
    type InC: Add<Output = Self::InC>
        + Sub<Output = Self::InC>
        + Mul<Output = Self::InC>
        + Div<Output = Self::InC>
        + Rem<Output = Self::InC>
        + Neg<Output = Self::InC>;
    fn to_c(self) -> Self::InC;
    fn from_c(value: Self::InC) -> Self;
}

/// What a bit-field can hold.
pub trait Bits {
    /// From the top `width` bits, so that a shift extends the sign.
    fn from_top(bits: u128, width: usize) -> Self;
}

macro_rules! integers {
    ($widest:ty: $($integer:ty)*) => {$(
        impl Number for $integer {
            type InC = Wrapping<Self>;
            fn to_c(self) -> Self::InC { Wrapping(self) }
            fn from_c(value: Self::InC) -> Self { value.0 }
        }
        impl Bits for $integer {
            fn from_top(bits: u128, width: usize) -> Self { (bits as $widest >> (128 - width)) as Self }
        }
    )*};
}
integers!(i128: i8 i16 i32 i64 i128 isize);
integers!(u128: u8 u16 u32 u64 u128 usize);

macro_rules! floats {
    ($($float:ty)*) => {$(
        impl Number for $float {
            type InC = Self;
            fn to_c(self) -> Self { self }
            fn from_c(value: Self) -> Self { value }
        }
    )*};
}
floats!(f32 f64);

impl Bits for bool {
    fn from_top(bits: u128, _: usize) -> Self {
        bits != 0
    }
}

macro_rules! operations {
    ($($name:ident)*) => {$(
        #[inline(always)]
        pub fn $name<T: Number>(left: T, right: T) -> T { T::from_c(left.to_c().$name(right.to_c())) }
    )*};
}
operations!(add sub mul div rem);

#[inline(always)]
pub fn neg<T: Number>(value: T) -> T {
    T::from_c(-value.to_c())
}

/// `*place += right` and its like, which also work out `right` first. The place may be in a packed struct.
#[inline(always)]
pub unsafe fn update<T>(operation: impl Fn(T, T) -> T, right: T, place: *mut T) {
    unsafe { place.write_unaligned(operation(place.read_unaligned(), right)) }
}

pub fn read_bits<T: Bits>(bytes: &[u8], range: RangeInclusive<usize>) -> T {
    let push = |bits: u128, at: usize| bits >> 1 | u128::from(bytes[at / 8] >> (at % 8)) << 127;
    T::from_top(range.clone().fold(0, push), range.count())
}

pub fn write_bits(bytes: &mut [u8], range: RangeInclusive<usize>, value: u128) {
    for (index, at) in range.enumerate() {
        let bit = (value >> index) as u8 & 1;
        bytes[at / 8] = bytes[at / 8] & !(1 << (at % 8)) | bit << (at % 8);
    }
}

/// The part of the libc crate that c2rust names, for a few types and for C's builtins.
pub mod libc {
    use core::ffi::{c_int, c_schar, c_void};

    pub type intmax_t = i64;
    pub type uintmax_t = u64;
    pub type intptr_t = isize;
    pub type size_t = usize;
    pub type wchar_t = i32;
    type Text = *const c_schar;

    unsafe extern "C" {
        pub fn memchr(bytes: *const c_void, byte: c_int, len: size_t) -> *mut c_void;
        pub fn memcmp(left: *const c_void, right: *const c_void, len: size_t) -> c_int;
        pub fn memcpy(to: *mut c_void, from: *const c_void, len: size_t) -> *mut c_void;
        pub fn memmove(to: *mut c_void, from: *const c_void, len: size_t) -> *mut c_void;
        pub fn memset(to: *mut c_void, byte: c_int, len: size_t) -> *mut c_void;
        pub fn strcat(to: *mut c_schar, from: Text) -> *mut c_schar;
        pub fn strchr(text: Text, byte: c_int) -> *mut c_schar;
        pub fn strcmp(left: Text, right: Text) -> c_int;
        pub fn strcpy(to: *mut c_schar, from: Text) -> *mut c_schar;
        pub fn strcspn(text: Text, set: Text) -> size_t;
        pub fn strdup(text: Text) -> *mut c_schar;
        pub fn strlen(text: Text) -> size_t;
        pub fn strncat(to: *mut c_schar, from: Text, len: size_t) -> *mut c_schar;
        pub fn strncmp(left: Text, right: Text, len: size_t) -> c_int;
        pub fn strncpy(to: *mut c_schar, from: Text, len: size_t) -> *mut c_schar;
        pub fn strndup(text: Text, len: size_t) -> *mut c_schar;
        pub fn strnlen(text: Text, len: size_t) -> size_t;
        pub fn strpbrk(text: Text, set: Text) -> *mut c_schar;
        pub fn strrchr(text: Text, byte: c_int) -> *mut c_schar;
        pub fn strspn(text: Text, set: Text) -> size_t;
        pub fn strstr(text: Text, part: Text) -> *mut c_schar;
    }
}

// Whatever was left out is linked to one of these, so that only the probes that need it fail.

#[unsafe(export_name = "support.left_out_function")]
extern "C" fn left_out_function() {
    panic!("this function was left out of c2rust's translation");
}

#[unsafe(export_name = "support.left_out_data")]
static LEFT_OUT_DATA: u128 = 0;
