package sojourner.api;

/** What the checks of annotations ask of a search. A String result is a violation's message, or null. */
final class Guards {
    private Guards() {}

    static native boolean isBuilding(Object object);

    static native boolean isBuildingFurther(Object object);

    static native boolean isInitializing(Class<?> type);

    static native boolean holds(Object lock, boolean monitor);

    static native String use(Object object, String owner, String subject);

    static native String share(String threads, String subject);

    static native void watchWrites();

    static native String constWrite(Object object, String field, boolean isCache);

    static native String constStaticWrite(Class<?> type, String field);

    static native void made(Object object);

    static native String sandBoxWrite(Object object);

    static native String sandBoxStaticWrite(Class<?> type);
}
