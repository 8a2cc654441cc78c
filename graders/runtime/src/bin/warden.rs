fn main() {
    te_probe::ward()
}
