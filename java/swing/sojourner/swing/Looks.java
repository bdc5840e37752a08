package sojourner.swing;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics;
import java.awt.GridLayout;
import java.awt.Insets;
import javax.swing.Icon;
import javax.swing.ImageIcon;
import javax.swing.JComponent;
import javax.swing.JSplitPane;
import javax.swing.LookAndFeel;
import javax.swing.UIDefaults;
import javax.swing.border.Border;
import javax.swing.border.EmptyBorder;
import javax.swing.plaf.ButtonUI;
import javax.swing.plaf.ColorUIResource;
import javax.swing.plaf.ComponentUI;
import javax.swing.plaf.FontUIResource;
import javax.swing.plaf.LabelUI;
import javax.swing.plaf.MenuBarUI;
import javax.swing.plaf.MenuItemUI;
import javax.swing.plaf.PanelUI;
import javax.swing.plaf.PopupMenuUI;
import javax.swing.plaf.ProgressBarUI;
import javax.swing.plaf.RootPaneUI;
import javax.swing.plaf.ScrollBarUI;
import javax.swing.plaf.ScrollPaneUI;
import javax.swing.plaf.SeparatorUI;
import javax.swing.plaf.SliderUI;
import javax.swing.plaf.SplitPaneUI;
import javax.swing.plaf.TableHeaderUI;
import javax.swing.plaf.TableUI;
import javax.swing.plaf.ToolBarUI;
import javax.swing.plaf.ViewportUI;

/** The only look and feel. Its delegates draw nothing, and keep just the behaviour that a program can see. */
final class Looks extends LookAndFeel {
    private static final Looks INSTANCE = new Looks();
    private static final Font FONT = new FontUIResource(Font.DIALOG, Font.PLAIN, 12);
    private static final Color INK = new ColorUIResource(0x333333);
    private static final Color PAPER = new ColorUIResource(0xeeeeee);
    private static final UIDefaults DEFAULTS = new Defaults();

    static LookAndFeel current() {
        return INSTANCE;
    }

    static UIDefaults defaults() {
        return DEFAULTS;
    }

    static ComponentUI delegateFor(JComponent c) {
        installProperty(c, "opaque", true);
        if (!c.isFontSet()) {
            c.setFont(FONT);
        }
        if (!c.isForegroundSet()) {
            c.setForeground(INK);
        }
        if (!c.isBackgroundSet()) {
            c.setBackground(PAPER);
        }
        switch (c.getUIClassID()) {
            case "ButtonUI": case "ToggleButtonUI": case "CheckBoxUI": case "RadioButtonUI":
                return new ButtonUI() {};
            case "MenuUI": case "MenuItemUI": case "CheckBoxMenuItemUI": case "RadioButtonMenuItemUI":
                return new MenuItemUI() {};
            case "SeparatorUI": case "PopupMenuSeparatorUI": case "ToolBarSeparatorUI":
                return new SeparatorUI() {};
            case "TextFieldUI": case "PasswordFieldUI": case "FormattedTextFieldUI": case "TextAreaUI": case "TextPaneUI": case "EditorPaneUI":
                return new TextLook();
            case "LabelUI": return new LabelUI() {};
            case "PanelUI": return new PanelUI() {};
            case "RootPaneUI": return new RootPaneUI() {};
            case "MenuBarUI": return new MenuBarUI() {};
            case "PopupMenuUI": return new PopupMenuUI() {};
            case "ToolBarUI": return new ToolBarUI() {};
            case "ScrollPaneUI": return new ScrollPaneUI() {};
            case "ScrollBarUI": return new ScrollBarUI() {};
            case "ViewportUI": return new ViewportUI() {};
            case "SliderUI": return new SliderUI() {};
            case "ProgressBarUI": return new ProgressBarUI() {};
            case "TableUI": return new TableUI() {};
            case "TableHeaderUI": return new TableHeaderUI() {};
            case "SplitPaneUI": return new SplitLook();
            case "TabbedPaneUI": return new TabsLook();
            case "ListUI": return new ListLook();
            case "ComboBoxUI": return new ComboLook();
            case "OptionPaneUI": return new OptionPaneLook();
            default:
                Class<?> known = c.getClass();
                while (!known.getName().startsWith("javax.swing.")) {
                    known = known.getSuperclass();
                }
                Search.unsupported("the Swing component " + (known == JComponent.class ? c.getClass() : known).getName());
                return null;
        }
    }

    @Override public String getName() { return "Metal"; }
    @Override public String getID() { return "Metal"; }
    @Override public String getDescription() { return "Draws nothing"; }
    @Override public boolean isNativeLookAndFeel() { return false; }
    @Override public boolean isSupportedLookAndFeel() { return true; }
    @Override public UIDefaults getDefaults() { return DEFAULTS; }

    /** Has some font, colour, border and icon for every key. */
    @SuppressWarnings("serial")
    private static final class Defaults extends UIDefaults {
        Defaults() {
            super(new Object[] {
                "OptionPane.yesButtonText", "Yes", "OptionPane.noButtonText", "No", "OptionPane.okButtonText", "OK",
                "OptionPane.cancelButtonText", "Cancel", "OptionPane.titleText", "Select an Option",
                "OptionPane.inputDialogTitle", "Input", "OptionPane.messageDialogTitle", "Message",
            });
        }

        private <T> T or(Object key, Class<T> type, T fallback) {
            Object value = get(key);
            return type.isInstance(value) ? type.cast(value) : fallback;
        }

        @Override public Font getFont(Object key) { return or(key, Font.class, FONT); }
        @Override public Color getColor(Object key) { return or(key, Color.class, PAPER); }
        @Override public Insets getInsets(Object key) { return or(key, Insets.class, new Insets(0, 0, 0, 0)); }
        @Override public Border getBorder(Object key) { return or(key, Border.class, new EmptyBorder(0, 0, 0, 0)); }
        @Override public Icon getIcon(Object key) { return or(key, Icon.class, new ImageIcon(new Display.Picture())); }
    }

    private static final class SplitLook extends SplitPaneUI {
        private int divider;

        @Override public void resetToPreferredSizes(JSplitPane pane) {}
        @Override public void setDividerLocation(JSplitPane pane, int location) { divider = location; }
        @Override public int getDividerLocation(JSplitPane pane) { return divider; }
        @Override public int getMinimumDividerLocation(JSplitPane pane) { return 0; }
        @Override public int getMaximumDividerLocation(JSplitPane pane) { return pane.getWidth(); }
        @Override public void finishedPaintingChildren(JSplitPane pane, Graphics graphics) {}

        @Override
        public void installUI(JComponent c) {
            c.setLayout(new GridLayout());
        }
    }
}
