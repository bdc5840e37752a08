import gov.nasa.jpf.vm.Verify;

/**
 * A test for each way in which two keys, of any values, can go into a tree of up to seven:
 * sojourner check --symbolic 'RedBlackTree.insert(sym)' --junit tests RedBlackTree.java
 */
public class RedBlackTree {
    static class Node {
        int key;
        boolean red = true;
        Node left, right, parent;
    }

    Node root;

    static RedBlackTree ofTens(int count) {
        RedBlackTree tree = new RedBlackTree();
        for (int i = 1; i <= count; i++) tree.add(10 * i);
        return tree;
    }

    /** Reports whether the key is new. */
    boolean insert(int key) {
        return add(key);
    }

    private boolean add(int key) {
        Node parent = null;
        for (Node at = root; at != null; at = key < at.key ? at.left : at.right) {
            if (key == at.key) return false;
            parent = at;
        }
        Node node = new Node();
        node.key = key;
        node.parent = parent;
        if (parent == null) root = node;
        else if (key < parent.key) parent.left = node;
        else parent.right = node;
        balance(node);
        return true;
    }

    private void balance(Node node) {
        while (node != root && node.parent.red) {
            Node parent = node.parent, grandparent = parent.parent;
            boolean onLeft = parent == grandparent.left;
            Node uncle = onLeft ? grandparent.right : grandparent.left;
            grandparent.red = true;
            if (uncle != null && uncle.red) {
                parent.red = uncle.red = false;
                node = grandparent;
                continue;
            }
            if ((node == parent.left) != onLeft) {
                lift(node);
                parent = node;
            }
            lift(parent);
            parent.red = false;
            break;
        }
        root.red = false;
    }

    /** Rotates a node into its parent's place. */
    private void lift(Node node) {
        Node parent = node.parent, inner;
        if (node == parent.left) {
            inner = parent.left = node.right;
            node.right = parent;
        } else {
            inner = parent.right = node.left;
            node.left = parent;
        }
        if (inner != null) inner.parent = parent;
        node.parent = parent.parent;
        if (parent == root) root = node;
        else if (parent == parent.parent.left) parent.parent.left = node;
        else parent.parent.right = node;
        parent.parent = node;
    }

    /** Checks the rules below a node, and gives its black height. */
    static int height(Node node) {
        if (node == null) return 0;
        assert !node.red || !node.parent.red;
        assert (node.left == null || node.left.key < node.key) && (node.right == null || node.key < node.right.key);
        int left = height(node.left);
        assert left == height(node.right);
        return node.red ? left : left + 1;
    }

    public static void main(String[] args) {
        RedBlackTree tree = ofTens(Verify.getInt(0, 7));
        for (int i = 0; i < 2; i++) {
            tree.insert(i);
            height(tree.root);
        }
    }
}
