package testgen

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// helpers are the methods that a test class may need. Each comes before those that it calls.
var helpers = []struct{ name, source string }{
	{"allocate", `/** Makes an object without running a constructor. */
private static <T> T allocate(Class<T> type) throws Exception {
    Class<?> unsafe = Class.forName("sun.misc.Unsafe");
    Method allocator = unsafe.getMethod("allocateInstance", Class.class);
    return type.cast(allocator.invoke(field(unsafe, "theUnsafe").get(null), type));
}`},
	{"construct", `private static Object construct(Constructor<?> constructor, Object... arguments) throws Throwable {
    constructor.setAccessible(true);
    try {
        return constructor.newInstance(arguments);
    } catch (InvocationTargetException wrapped) {
        throw wrapped.getCause();
    }
}`},
	{"invoke", `private static Object invoke(Method method, Object receiver, Object... arguments) throws Throwable {
    method.setAccessible(true);
    try {
        return method.invoke(receiver, arguments);
    } catch (InvocationTargetException wrapped) {
        throw wrapped.getCause();
    }
}`},
	{"constant", `@SuppressWarnings({"rawtypes", "unchecked"})
private static Object constant(Class type, String name) {
    return Enum.valueOf(type, name);
}`},
	{"setStatic", `private final Map<Field, Object> savedStatics = new HashMap<>();

/** Sets a static field until the test ends. */
private void setStatic(Class<?> owner, String name, Object value) throws Exception {
    Field field = field(owner, name);
    savedStatics.put(field, field.get(null));
    field.set(null, value);
}

@After
public void restoreStatics() throws Exception {
    for (Field field : savedStatics.keySet()) {
        field.set(null, savedStatics.get(field));
    }
}`},
	{"get", `private static Object get(Object target, String name) throws Exception {
    return field(target.getClass(), name).get(target);
}`},
	{"set", `private static void set(Object target, String name, Object value) throws Exception {
    field(target.getClass(), name).set(target, value);
}`},
	{"field", `private static Field field(Class<?> type, String name) throws Exception {
    try {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    } catch (NoSuchFieldException absent) {
        if (type.getSuperclass() == null) {
            throw absent;
        }
        return field(type.getSuperclass(), name);
    }
}`},
}

var helperClasses = strings.Fields(`java/lang/Class java/lang/Enum java/lang/Exception java/lang/NoSuchFieldException java/lang/Object
	java/lang/String java/lang/SuppressWarnings java/lang/Throwable java/lang/reflect/Constructor java/lang/reflect/Field
	java/lang/reflect/InvocationTargetException java/lang/reflect/Method java/util/HashMap java/util/Map org/junit/After`)

var capitalizedName = regexp.MustCompile(`\b[A-Z]\w+`)

// qualified adds their packages to those names in a helper that the program uses for classes of its own.
func (s *scope) qualified(helper string) string {
	return capitalizedName.ReplaceAllStringFunc(helper, func(name string) string {
		if i := slices.IndexFunc(helperClasses, func(class string) bool { return path.Base(class) == name }); i >= 0 {
			return s.name(helperClasses[i])
		}
		return name
	})
}
