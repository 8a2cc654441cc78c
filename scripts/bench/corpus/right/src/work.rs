fn mix(hash: u64, value: usize) -> u64 {
    hash.wrapping_mul(31).wrapping_add(value as u64)
}

pub fn trivial(data: &[u8]) -> u64 {
    data.iter().fold(7, |hash, &byte| mix(hash, byte.into()))
}

fn stir(mut hash: u64) -> u64 {
    hash = (hash ^ hash >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    hash ^= hash >> 32;
    hash ^ hash << 7
}

pub fn busy(data: &[u8]) -> u64 {
    let mut hash = 7;
    for at in 0..data.len() {
        let mut best = 0;
        for from in 0..at {
            let pairs = data[from..].iter().zip(&data[at..]);
            let length = pairs.take_while(|(a, b)| a == b).count();
            best = best.max(length);
            hash = mix(stir(hash), length);
        }
        hash = mix(hash, best);
    }
    hash
}
