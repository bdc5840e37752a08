package sojourner.swing;

import java.awt.AWTEvent;
import java.awt.Component;
import java.awt.Dialog;
import java.awt.Window;
import java.awt.event.ActionEvent;
import java.util.List;
import javax.swing.Timer;

/** The private parts of the JDK's classes. The search gives each method a body. */
final class Internals {
    private Internals() {}

    /** The name that was set, without the one that getName would invent. */
    static native String name(Component component);

    static native Object firstName(Component component);

    static native void setFirstName(Component component, Object name);

    static native boolean wants(Component component, AWTEvent event);

    static native void process(Component component, AWTEvent event);

    static native boolean isBlocked(Window window);

    static native Object weakly(Window window);

    static native void own(Window owner, Object weakWindow);

    static native void disown(Window owner, Object weakWindow);

    static native List<?> owned(Window owner);

    static native List<?> displayableWindows();

    static native List<?> modalDialogs();

    static native void setChangeCount(List<?> list, int count);

    static native Dialog dialogOf(Object modalFilter);

    static native void setFocusOwner(Component owner);

    static native Object lockOf(Timer timer);

    static native Object alarm(Timer timer);

    static native void setAlarm(Timer timer, Object alarm);

    static native void fire(Timer timer, ActionEvent event);

    static native Object peer();
}
