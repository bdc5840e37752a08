package shop;

import java.io.IOException;

public class Cart {
    public static int rate = 7;
    private final int limit;
    Item first;

    Cart() {
        throw new IllegalStateException("a test must not run this");
    }

    Cart(int limit) throws IOException {
        if (limit < 0) throw new IOException();
        this.limit = limit;
    }

    static class Item {
        int price = 5;
        Item next;
    }

    static class Gift extends Item {
        private int price;
    }

    static class Pair<T> {
        final T left;
        final Pair<T> rest;

        Pair(T left, Pair<T> rest) {
            this.left = left;
            this.rest = rest;
        }
    }

    static class Basket extends Cart {
        @Override
        Item second() {
            return null;
        }
    }

    private enum Seal { WAX }

    private static class Secret extends RuntimeException {}

    private static class Note {
        Seal seal;
    }

    class Slot {
        int room() {
            return limit;
        }
    }

    Item second() {
        first.price *= rate++;
        return first.next;
    }

    static int prices(Gift gift) {
        return 10 * ((Item) gift).price + gift.price;
    }

    static Pair<String> prepend(Pair<String> rest) {
        return new Pair<>("new", rest);
    }

    static <T extends Comparable<T>> T first(T a, T b) {
        return a;
    }

    private static Note head(Note[] notes) {
        return notes[0];
    }

    private static void hide() {
        throw new Secret();
    }

    static int kind(Object x) {
        return 1;
    }

    static int kind(String x) {
        return 2;
    }

    static void gr\u00f6\u00dfe(int x) {
        assert x > 0;
    }
}

class node {
    static boolean isNull(node node) {
        return node == null;
    }
}
