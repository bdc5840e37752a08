package sojourner.swing;

import java.awt.Point;
import java.awt.Rectangle;
import javax.swing.JComponent;
import javax.swing.JEditorPane;
import javax.swing.plaf.TextUI;
import javax.swing.text.DefaultCaret;
import javax.swing.text.DefaultEditorKit;
import javax.swing.text.DefaultHighlighter;
import javax.swing.text.EditorKit;
import javax.swing.text.JTextComponent;
import javax.swing.text.Position;
import javax.swing.text.View;

/** Gives a text component its document and caret, and no views. */
@SuppressWarnings("deprecation")
final class TextLook extends TextUI {
    private static final EditorKit PLAIN = new DefaultEditorKit();

    @Override
    public void installUI(JComponent c) {
        JTextComponent text = (JTextComponent) c;
        if (text.getDocument() == null) {
            text.setDocument(getEditorKit(text).createDefaultDocument());
        }
        if (text.getCaret() == null) {
            text.setCaret(new DefaultCaret());
            text.setHighlighter(new DefaultHighlighter());
        }
    }

    @Override
    public EditorKit getEditorKit(JTextComponent text) {
        return text instanceof JEditorPane ? ((JEditorPane) text).getEditorKit() : PLAIN;
    }

    @Override
    public Rectangle modelToView(JTextComponent text, int position, Position.Bias bias) {
        return new Rectangle(position * Geometry.CHAR_WIDTH, 0, 1, Geometry.ROW_HEIGHT);
    }

    @Override
    public int viewToModel(JTextComponent text, Point point, Position.Bias[] bias) {
        return Math.max(Math.min(point.x / Geometry.CHAR_WIDTH, text.getDocument().getLength()), 0);
    }

    @Override public Rectangle modelToView(JTextComponent text, int position) { return modelToView(text, position, null); }
    @Override public int viewToModel(JTextComponent text, Point point) { return viewToModel(text, point, null); }
    @Override public void damageRange(JTextComponent text, int from, int to) {}
    @Override public void damageRange(JTextComponent text, int from, int to, Position.Bias first, Position.Bias second) {}
    @Override public native View getRootView(JTextComponent text);
    @Override public native int getNextVisualPositionFrom(JTextComponent text, int position, Position.Bias bias, int direction, Position.Bias[] next);
}
