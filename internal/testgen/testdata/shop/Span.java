package shop;

record Span(long from, Cart.Pair<?> pair) {
    record Even(int n) {
        Even {
            n &= ~1;
        }
    }

    Span next() {
        return new Span(from + 1, pair);
    }
}
