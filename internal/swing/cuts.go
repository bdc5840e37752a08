package swing

import (
	"strings"

	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const (
	component  = "java/awt/Component"
	container  = "java/awt/Container"
	window     = "java/awt/Window"
	jcomponent = "javax/swing/JComponent"
	timer      = "javax/swing/Timer"
	focusing   = "java/awt/KeyboardFocusManager"
	mixing     = "mixOnShowing mixOnHiding mixOnReshaping mixOnZOrderChanging mixOnValidating"
)

// registerCuts changes the JDK's classes. Each table has a class, and then its methods.
func registerCuts(l *vm.Library) {
	each := func(native vm.Native, table map[string]string) {
		for class, methods := range table {
			l.Class(class).Native(methods, native)
		}
	}
	// These only draw, lay out, or talk to a window system. They do nothing, and give false or null.
	each(host.Nothing, map[string]string{
		component: mixing + " repaint repaintParentIfNeeded invalidate invalidateIfValid validate revalidate updateCursorImmediately updateZOrder " +
			"getInputContext enableInputMethods clearCurrentFocusCycleRootOnHide clearMostRecentFocusOwnerOnHide",
		container: mixing + " invalidate validate validateTree validateUnconditionally clearCurrentFocusCycleRootOnHide clearMostRecentFocusOwnerOnHide",
		window: "closeSplashScreen setLocationRelativeTo getMostRecentFocusOwner getInputContext updateChildFocusableWindowState " +
			"clearMostRecentFocusOwnerOnHide",
		jcomponent:                      "repaint revalidate paintImmediately scrollRectToVisible",
		focusing:                        "initPeer clearMostRecentFocusOwner discardKeyEvents",
		"java/awt/Toolkit":              "loadLibraries initAssistiveTechnologies",
		"java/awt/GraphicsEnvironment":  "isHeadless checkHeadless",
		"java/awt/EventQueue":           "removeSourceEvents getMostRecentEventTime getCurrentEvent",
		"javax/swing/JViewport":         "repaint scrollRectToVisible canUseWindowBlitter",
		"javax/swing/ImageIcon":         "<clinit> loadImage",
		"javax/swing/ToolTipManager":    "registerComponent unregisterComponent",
		"javax/swing/UIManager":         "maybeInitialize setLookAndFeel",
		"javax/swing/text/DefaultCaret": "repaintNewCaret setBlinkRate",
		"sun/java2d/Disposer":           "<clinit> addRecord",
		"sun/awt/SunToolkit":            "flushPendingEvents",
	})
	each(refuse, map[string]string{
		component:                    "getGraphics createImage createVolatileImage createBufferStrategy getMousePosition",
		jcomponent:                   "getGraphics",
		focusing:                     "setCurrentKeyboardFocusManager focusNextComponent focusPreviousComponent",
		"java/awt/EventQueue":        "push peekEvent getNextEvent",
		"java/awt/Robot":             "<init>",
		"java/awt/Desktop":           "getDesktop isDesktopSupported",
		"java/awt/SystemTray":        "getSystemTray isSupported",
		"java/awt/MouseInfo":         "getPointerInfo",
		"java/awt/Font":              "getFont2D createFont",
		"javax/swing/JFileChooser":   "<init>",
		"javax/swing/RepaintManager": "setCurrentManager",
		"javax/swing/JComboBox":      "addPopupMenuListener",
	})
	// The JDK's own code copes with our answers to these, and a program might not.
	each(fromProgram(refuse), map[string]string{
		component:                         "transferFocus()V transferFocusBackward()V",
		jcomponent:                        "setUI",
		"java/awt/event/InputEvent":       "getWhen",
		"java/awt/event/ActionEvent":      "getWhen",
		"javax/swing/UIManager":           "get getInt getBoolean getDimension",
		"javax/swing/AbstractButton":      "getUI setUI",
		"javax/swing/JComboBox":           "getUI setUI",
		"javax/swing/JSplitPane":          "getUI setUI",
		"javax/swing/JTabbedPane":         "getUI setUI",
		"javax/swing/text/JTextComponent": "getUI setUI getKeymap()Ljavax/swing/text/Keymap;",
	})
	each(fromProgram(hook("Geometry.layOut", true)), map[string]string{
		component:  "getWidth getHeight getX getY getSize getBounds getLocation getLocationOnScreen getPreferredSize",
		container:  "getPreferredSize getComponentAt findComponentAt",
		jcomponent: "getWidth getHeight getX getY getSize getBounds getLocation getPreferredSize getVisibleRect",
	})
	each(hook("Windows.shown", false), map[string]string{window: "show()V", "java/awt/Dialog": "show()V"})
	l.Class(window).Native("doDispose", hook("Windows.disposed", false))
	l.Class("java/awt/EventQueue").Native("invokeLater invokeAndWait", nil) // they are refused when there is no user
	registerRedirections(l)

	l.Class("javax/swing/SwingUtilities").Native("invokeLater", func(c *vm.Call) {
		if caller := c.Caller(1).Class.Name; !strings.HasPrefix(caller, "javax/swing/text/DefaultCaret") && !strings.HasPrefix(caller, "javax/swing/text/DefaultHighlighter") {
			c.Proceed() // those two only ask to be drawn
		}
	})
	// A component that is a window of the system's own would need a peer that acts.
	l.Class("sun/awt/ComponentFactory").Native("createButton createTextField createLabel createList createCheckbox createScrollbar createScrollPane "+
		"createTextArea createChoice createMenuBar createMenu createPopupMenu createMenuItem createFileDialog createCheckboxMenuItem", func(c *vm.Call) {
		c.Unsupported("the AWT component java.awt." + strings.TrimPrefix(c.Target.Name, "create"))
	})
	for _, class := range []string{"sun/awt/AppContext", "javax/swing/text/SegmentCache", "javax/swing/text/StyleContext", "java/awt/AWTKeyStroke", "sun/util/logging/PlatformLogger"} {
		l.Class(class).Silent("*")
	}
}

func registerRedirections(l *vm.Library) {
	for class, methods := range map[string]map[string]string{
		"java/awt/Toolkit":             {"getDefaultToolkit": "Display.toolkit"},
		"java/awt/GraphicsEnvironment": {"getLocalGraphicsEnvironment": "Display.environment"},
		"sun/awt/SunToolkit":           {"postEvent": "EventThread.postEvent"},
		"java/awt/EventQueue": {
			"postEvent(Ljava/awt/AWTEvent;)V": "EventThread.postEvent", "isDispatchThread isDispatchThreadImpl": "EventThread.isCurrent",
			"createSecondaryLoop(Ljava/awt/Conditional;Ljava/awt/EventFilter;J)Ljava/awt/SecondaryLoop;": "Loop.create",
		},
		component: {
			"dispatchEventImpl": "EventThread.deliver", "getComponentFactory": "Display.peer",
			"requestFocusHelper": "Focus.request", "transferFocus(Z)Z": "Focus.drop",
			"getFontMetrics": "Geometry.metrics", "getLocationOnScreen_NoTreeLock": "Geometry.locationOnScreen",
		},
		container:  {"dispatchEventImpl": "EventThread.deliver"},
		jcomponent: {"getFontMetrics": "Geometry.metrics"},
		window:     {"addToWindowList": "Windows.add", "getWindows": "Windows.all", "pack": "Geometry.pack"},
		focusing:   {"clearGlobalFocusOwner clearGlobalFocusOwnerPriv": "Focus.clear"},
		timer:      {"start": "Alarm.start", "stop": "Alarm.stop", "isRunning": "Alarm.isRunning"},
		"javax/swing/UIManager": {
			"getUI": "Looks.delegateFor", "getDefaults getLookAndFeelDefaults": "Looks.defaults", "getLookAndFeel": "Looks.current",
		},
		"javax/swing/SwingWorker":      {"execute": "Workers.execute"},
		"javax/swing/plaf/ComponentUI": {"getPreferredSize": "Geometry.preferredSize"},
		"javax/swing/plaf/PopupMenuUI": {"getPopup": "Menus.popup"},
	} {
		for signatures, to := range methods {
			l.Class(class).Native(signatures, redirect(to))
		}
	}
}
