package sojourner.swing;

import java.awt.Dialog;
import java.awt.Dimension;
import java.awt.EventQueue;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Frame;
import java.awt.Graphics2D;
import java.awt.Graphics;
import java.awt.GraphicsConfiguration;
import java.awt.GraphicsDevice;
import java.awt.GraphicsEnvironment;
import java.awt.Image;
import java.awt.Insets;
import java.awt.KeyboardFocusManager;
import java.awt.Point;
import java.awt.PrintJob;
import java.awt.Rectangle;
import java.awt.Toolkit;
import java.awt.datatransfer.Clipboard;
import java.awt.event.InputEvent;
import java.awt.font.TextAttribute;
import java.awt.geom.AffineTransform;
import java.awt.im.InputMethodHighlight;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ImageObserver;
import java.awt.image.ImageProducer;
import java.net.URL;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import javax.swing.JButton;
import javax.swing.JRootPane;
import javax.swing.JTextField;
import javax.swing.MenuSelectionManager;

/** A toolkit with one screen, on which nothing is drawn. Its native methods are not modelled. */
@SuppressWarnings("deprecation")
final class Display extends Toolkit {
    private static final Display TOOLKIT = new Display();
    private static final Environment ENVIRONMENT = new Environment();
    private static final Screen SCREEN = new Screen();
    private static final Configuration CONFIGURATION = new Configuration();
    private static final EventQueue QUEUE = new EventQueue();
    private static final Object PEER = Internals.peer();

    static Toolkit toolkit() {
        return TOOLKIT;
    }

    static GraphicsEnvironment environment() {
        return ENVIRONMENT;
    }

    static Object peer() {
        return PEER;
    }

    /** Fills the caches that every program would, before the search could undo that. */
    static void warmUp() {
        KeyboardFocusManager.getCurrentKeyboardFocusManager();
        MenuSelectionManager.defaultManager();
        new JTextField().setText("text");
        new JButton("button");
        new JRootPane();
    }

    @Override public Dimension getScreenSize() { return CONFIGURATION.getBounds().getSize(); }
    @Override public Insets getScreenInsets(GraphicsConfiguration configuration) { return new Insets(0, 0, 0, 0); }
    @Override public int getScreenResolution() { return 96; }
    @Override public FontMetrics getFontMetrics(Font font) { return Geometry.metrics(this, font); }
    @Override public void sync() {}
    @Override public void beep() {}
    @Override public Clipboard getSystemSelection() { return null; }
    @Override public int getMenuShortcutKeyMask() { return InputEvent.CTRL_MASK; }
    @Override public boolean areExtraMouseButtonsEnabled() { return false; }
    @Override public boolean isFrameStateSupported(int state) { return true; }
    @Override public boolean isModalityTypeSupported(Dialog.ModalityType type) { return true; }
    @Override public boolean isModalExclusionTypeSupported(Dialog.ModalExclusionType type) { return true; }
    @Override protected EventQueue getSystemEventQueueImpl() { return QUEUE; }
    @Override public Image getImage(String file) { return new Picture(); }
    @Override public Image getImage(URL url) { return new Picture(); }
    @Override public Image createImage(String file) { return new Picture(); }
    @Override public Image createImage(URL url) { return new Picture(); }
    @Override public Image createImage(byte[] data, int offset, int length) { return new Picture(); }
    @Override public native Image createImage(ImageProducer producer);
    @Override public native boolean prepareImage(Image image, int width, int height, ImageObserver observer);
    @Override public native int checkImage(Image image, int width, int height, ImageObserver observer);
    @Override public native ColorModel getColorModel();
    @Override public native String[] getFontList();
    @Override public native PrintJob getPrintJob(Frame frame, String title, Properties properties);
    @Override public native Clipboard getSystemClipboard();
    @Override public native Map<TextAttribute, ?> mapInputMethodHighlight(InputMethodHighlight highlight);
    @Override public native void addAWTEventListener(java.awt.event.AWTEventListener listener, long mask);

    private static final class Environment extends GraphicsEnvironment {
        @Override public GraphicsDevice[] getScreenDevices() { return new GraphicsDevice[] {SCREEN}; }
        @Override public GraphicsDevice getDefaultScreenDevice() { return SCREEN; }
        @Override public Rectangle getMaximumWindowBounds() { return CONFIGURATION.getBounds(); }
        @Override public Point getCenterPoint() { return new Point(960, 540); }
        @Override public native Graphics2D createGraphics(BufferedImage image);
        @Override public native Font[] getAllFonts();
        @Override public native String[] getAvailableFontFamilyNames();
        @Override public native String[] getAvailableFontFamilyNames(Locale locale);
    }

    private static final class Screen extends GraphicsDevice {
        @Override public int getType() { return TYPE_RASTER_SCREEN; }
        @Override public String getIDstring() { return ":0"; }
        @Override public GraphicsConfiguration[] getConfigurations() { return new GraphicsConfiguration[] {CONFIGURATION}; }
        @Override public GraphicsConfiguration getDefaultConfiguration() { return CONFIGURATION; }
        @Override public native java.awt.DisplayMode getDisplayMode();
        @Override public native boolean isWindowTranslucencySupported(WindowTranslucency kind);
    }

    private static final class Configuration extends GraphicsConfiguration {
        @Override public GraphicsDevice getDevice() { return SCREEN; }
        @Override public Rectangle getBounds() { return new Rectangle(1920, 1080); }
        @Override public AffineTransform getDefaultTransform() { return new AffineTransform(); }
        @Override public AffineTransform getNormalizingTransform() { return new AffineTransform(); }
        @Override public native ColorModel getColorModel();
        @Override public native ColorModel getColorModel(int transparency);
    }

    static final class Picture extends Image {
        @Override public int getWidth(ImageObserver observer) { return Geometry.ROW_HEIGHT; }
        @Override public int getHeight(ImageObserver observer) { return Geometry.ROW_HEIGHT; }
        @Override public Object getProperty(String name, ImageObserver observer) { return UndefinedProperty; }
        @Override public Image getScaledInstance(int width, int height, int hints) { return new Picture(); }
        @Override public native ImageProducer getSource();
        @Override public native Graphics getGraphics();
    }
}
