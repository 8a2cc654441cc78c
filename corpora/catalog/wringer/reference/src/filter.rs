//! Reversible transforms that keep the length, and make some kinds of data easier to compress.

pub const MAX_STRIDE: usize = 8;

/// The discriminants are stored in frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    None,
    Delta,
    Planes,
    Recency,
    Audio,
}

impl Filter {
    /// In the order of their discriminants.
    pub const ALL: [Self; 5] = [
        Self::None,
        Self::Delta,
        Self::Planes,
        Self::Recency,
        Self::Audio,
    ];

    pub fn apply(self, src: &[u8], stride: usize) -> Vec<u8> {
        match self {
            Self::None => copy(src),
            Self::Delta => delta_apply(src, stride),
            Self::Planes => planes_apply(src, stride),
            Self::Recency => recency_apply(src),
            Self::Audio => audio_apply(src, stride),
        }
    }

    pub fn undo(self, src: &[u8], stride: usize) -> Vec<u8> {
        match self {
            Self::None => copy(src),
            Self::Delta => delta_undo(src, stride),
            Self::Planes => planes_undo(src, stride),
            Self::Recency => recency_undo(src),
            Self::Audio => audio_undo(src, stride),
        }
    }
}

fn copy(src: &[u8]) -> Vec<u8> {
    src.to_vec()
}

fn delta_apply(src: &[u8], stride: usize) -> Vec<u8> {
    let mut dst = src.to_vec();
    for (byte, &earlier) in dst.iter_mut().skip(stride).zip(src) {
        *byte = byte.wrapping_sub(earlier);
    }
    dst
}

fn delta_undo(src: &[u8], stride: usize) -> Vec<u8> {
    let mut dst = src.to_vec();
    for i in stride..dst.len() {
        dst[i] = dst[i].wrapping_add(dst[i - stride]);
    }
    dst
}

fn plane_order(len: usize, stride: usize) -> impl Iterator<Item = usize> {
    (0..stride).flat_map(move |plane| (plane..len).step_by(stride))
}

fn planes_apply(src: &[u8], stride: usize) -> Vec<u8> {
    plane_order(src.len(), stride).map(|i| src[i]).collect()
}

fn planes_undo(src: &[u8], stride: usize) -> Vec<u8> {
    let mut dst = vec![0; src.len()];
    for (i, &byte) in plane_order(src.len(), stride).zip(src) {
        dst[i] = byte;
    }
    dst
}

/// The byte values, roughly from the most recently used to the least.
struct Ranking {
    byte_at: [u8; 256],
    rank_of: [u8; 256],
}

impl Ranking {
    #[doc(alias = "ranking_init")]
    fn new() -> Self {
        let identity = std::array::from_fn(|i| i as u8);
        Self {
            byte_at: identity,
            rank_of: identity,
        }
    }

    fn promote(&mut self, byte: u8) {
        let from = usize::from(self.rank_of[usize::from(byte)]);
        let to = from / 4;
        self.rank_of.swap(byte.into(), self.byte_at[to].into());
        self.byte_at.swap(from, to);
    }
}

fn recency_apply(src: &[u8]) -> Vec<u8> {
    let mut ranking = Ranking::new();
    src.iter()
        .map(|&byte| {
            let rank = ranking.rank_of[usize::from(byte)];
            ranking.promote(byte);
            rank
        })
        .collect()
}

fn recency_undo(src: &[u8]) -> Vec<u8> {
    let mut ranking = Ranking::new();
    src.iter()
        .map(|&rank| {
            let byte = ranking.byte_at[usize::from(rank)];
            ranking.promote(byte);
            byte
        })
        .collect()
}

fn load_sample(samples: &[u8], index: usize) -> i16 {
    i16::from_le_bytes([samples[2 * index], samples[2 * index + 1]])
}

fn store_sample(samples: &mut [u8], index: usize, sample: i16) {
    samples[2 * index..][..2].copy_from_slice(&sample.to_le_bytes());
}

/// Expects the channel to keep three quarters of its slope.
fn predict(samples: &[u8], index: usize, channels: usize) -> i16 {
    let earlier = |steps: usize| {
        let index = index.checked_sub(steps * channels);
        index.map_or(0, |index| i32::from(load_sample(samples, index)))
    };
    let (last, before) = (earlier(1), earlier(2));
    let guess = last + (last - before) * 3 / 4;
    guess.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

fn audio_apply(src: &[u8], channels: usize) -> Vec<u8> {
    let mut dst = src.to_vec();
    for i in 0..src.len() / 2 {
        let residue = load_sample(src, i).wrapping_sub(predict(src, i, channels));
        store_sample(&mut dst, i, residue);
    }
    dst
}

fn audio_undo(src: &[u8], channels: usize) -> Vec<u8> {
    let mut dst = src.to_vec();
    for i in 0..src.len() / 2 {
        let sample = load_sample(src, i).wrapping_add(predict(&dst, i, channels));
        store_sample(&mut dst, i, sample);
    }
    dst
}
