pub mod probes;
pub mod work;
