// Data choices insert and remove keys in a height-balanced tree, in every order and for ever,
// so the search ends only if it sees that trees of one shape are one state, wherever their
// nodes were allocated. Stresses heap symmetry and garbage. Argument: distinct keys.
// expect: verified
// args: 11
import gov.nasa.jpf.vm.Verify;

public class TreeShapes {
    static final class Node {
        int key;
        int height = 1;
        Node left;
        Node right;

        Node(int key) {
            this.key = key;
        }
    }

    static Node root;
    static int members; // a bit for each key that the tree should hold

    static int height(Node n) {
        return n == null ? 0 : n.height;
    }

    static int tilt(Node n) {
        return height(n.left) - height(n.right);
    }

    static Node measured(Node n) {
        n.height = 1 + Math.max(height(n.left), height(n.right));
        return n;
    }

    static Node raiseLeft(Node n) {
        Node top = n.left;
        n.left = top.right;
        top.right = measured(n);
        return measured(top);
    }

    static Node raiseRight(Node n) {
        Node top = n.right;
        n.right = top.left;
        top.left = measured(n);
        return measured(top);
    }

    static Node balanced(Node n) {
        if (tilt(n) > 1) {
            if (tilt(n.left) < 0) n.left = raiseRight(n.left);
            return raiseLeft(n);
        }
        if (tilt(n) < -1) {
            if (tilt(n.right) > 0) n.right = raiseLeft(n.right);
            return raiseRight(n);
        }
        return measured(n);
    }

    /** Removes the key if it is there, and inserts it if it is not. */
    static Node toggle(Node n, int key) {
        if (n == null) return new Node(key);
        if (key < n.key) {
            n.left = toggle(n.left, key);
        } else if (key > n.key) {
            n.right = toggle(n.right, key);
        } else if (n.left == null || n.right == null) {
            return n.left == null ? n.right : n.left;
        } else {
            Node next = n.right;
            while (next.left != null) next = next.left;
            n.key = next.key;
            n.right = toggle(n.right, next.key);
        }
        return balanced(n);
    }

    static int checkedKeys(Node n, int above, int below) {
        if (n == null) return 0;
        assert above < n.key && n.key < below;
        assert Math.abs(tilt(n)) <= 1 && n.height == 1 + Math.max(height(n.left), height(n.right));
        return checkedKeys(n.left, above, n.key) | 1 << n.key | checkedKeys(n.right, n.key, below);
    }

    static void step(int key) {
        root = toggle(root, key);
        members ^= 1 << key;
    }

    public static void main(String[] args) {
        int keys = Integer.parseInt(args[0]);
        while (true) {
            step(Verify.getInt(0, keys - 1));
            assert checkedKeys(root, -1, keys) == members;
        }
    }
}
