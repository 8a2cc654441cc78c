//! Cuts a block into literal bytes and copies of what came before.

pub const MAX_LEVEL: usize = 6;
pub const MIN_MATCH: usize = 3;
pub const MAX_MATCH: usize = 300;
pub const MAX_BLOCK: usize = 65536;

const MIN_HASH_BITS: u32 = 4;
const MAX_HASH_BITS: u32 = 14;

/// Beyond this distance, the shortest match costs more than its literals.
const FAR_DISTANCE: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    pub length: usize,
    pub distance: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Literal,
    Match(Match),
}

#[derive(Clone, Copy)]
struct Effort {
    /// Candidates to look at for each position.
    tries: usize,
    /// A match this long ends the search.
    enough: usize,
    /// Whether to give a match up for a longer one at the next byte.
    lazy: bool,
}

impl Effort {
    const fn new(tries: usize, enough: usize, lazy: bool) -> Self {
        Self {
            tries,
            enough,
            lazy,
        }
    }
}

const EFFORTS: [Effort; MAX_LEVEL] = [
    Effort::new(1, 8, false),
    Effort::new(2, 12, false),
    Effort::new(4, 16, false),
    Effort::new(4, 16, true),
    Effort::new(8, 48, true),
    Effort::new(24, MAX_MATCH, true),
];

/// `data` is at most `MAX_BLOCK` bytes, and `level` is 1 to `MAX_LEVEL`.
#[doc(alias = "wr_lz_parse")]
pub fn parse(data: &[u8], level: usize, window: usize) -> Vec<Token> {
    let effort = EFFORTS[level - 1];
    let mut finder = Finder::new(data, effort, window);
    let mut tokens = Vec::with_capacity(data.len());
    let mut last_distance = None;
    let mut pos = 0;
    while pos < data.len() {
        let Some(mut found) = finder.best_match(pos, last_distance) else {
            tokens.push(Token::Literal);
            pos += 1;
            continue;
        };
        while effort.lazy && found.length < effort.enough {
            match finder.best_match(pos + 1, last_distance) {
                Some(next) if next.length > found.length => found = next,
                _ => break,
            }
            tokens.push(Token::Literal);
            pos += 1;
        }
        last_distance = Some(found.distance);
        tokens.push(Token::Match(found));
        pos += found.length;
    }
    tokens
}

struct Finder<'a> {
    data: &'a [u8],
    window: usize,
    effort: Effort,
    hash_bits: u32,
    /// For each hash, the last position that had it.
    newest: Vec<Option<u16>>,
    /// For each position indexed so far, the one before it with the same hash.
    older: Vec<Option<u16>>,
}

impl<'a> Finder<'a> {
    #[doc(alias = "finder_init")]
    fn new(data: &'a [u8], effort: Effort, window: usize) -> Self {
        // The table grows with the block, so that a short one has little to clear.
        let wanted_bits = data.len().next_power_of_two().ilog2();
        let hash_bits = wanted_bits.clamp(MIN_HASH_BITS, MAX_HASH_BITS);
        Self {
            data,
            window,
            effort,
            hash_bits,
            newest: vec![None; 1 << hash_bits],
            older: Vec::with_capacity(data.len()),
        }
    }

    fn hash_at(&self, pos: usize) -> usize {
        let at = &self.data[pos..pos + MIN_MATCH];
        let word = u32::from_be_bytes([0, at[0], at[1], at[2]]);
        (word.wrapping_mul(0x8f3c_59d7) >> (32 - self.hash_bits)) as usize
    }

    fn index_up_to(&mut self, end: usize) {
        for pos in self.older.len()..end {
            let hash = self.hash_at(pos);
            self.older.push(self.newest[hash].replace(pos as u16));
        }
    }

    #[doc(alias = "match_length")]
    fn match_at(&self, pos: usize, distance: usize) -> Match {
        let pairs = self.data[pos..].iter().zip(&self.data[pos - distance..]);
        let length = pairs.take(MAX_MATCH).take_while(|(a, b)| a == b).count();
        Match { length, distance }
    }

    /// Among matches of one length, the last distance wins, and then the nearest.
    #[doc(alias = "best_token")]
    fn best_match(&mut self, pos: usize, last_distance: Option<usize>) -> Option<Match> {
        if self.data.len() - pos < MIN_MATCH {
            return None;
        }
        self.index_up_to(pos);

        let mut best = last_distance.map(|distance| self.match_at(pos, distance));
        let newest = self.newest[self.hash_at(pos)];
        let chain = std::iter::successors(newest, |&at| self.older[usize::from(at)]);
        for candidate in chain.take(self.effort.tries) {
            let distance = pos - usize::from(candidate);
            let best_length = best.map_or(0, |best| best.length);
            if distance > self.window || best_length >= self.effort.enough {
                break;
            }
            let found = self.match_at(pos, distance);
            let too_far = found.length == MIN_MATCH && distance > FAR_DISTANCE;
            if found.length > best_length && !too_far {
                best = Some(found);
            }
        }
        best.filter(|best| best.length >= MIN_MATCH)
    }
}
