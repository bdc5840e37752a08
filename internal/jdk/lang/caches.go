package lang

import "github.com/sojourner-mc/sojourner/internal/vm"

// silentRegions lists the JDK code that only fills a cache or keeps the JVM's books. Whichever
// thread gets there first, the program sees the same, so threads are not switched inside.
var silentRegions = map[string]string{
	"java/lang/Class": "reflectionData newReflectionData privateGetDeclaredFields privateGetDeclaredMethods privateGetDeclaredConstructors " +
		"privateGetPublicFields privateGetPublicMethods getSimpleName getCanonicalName getEnumConstantsShared enumConstantDirectory " +
		"annotationData getGenericInfo getPackage getReflectionFactory",
	"java/lang/ClassLoader":                                "getClassLoadingLock definePackage getNamedPackage addClass checkCerts createOrGetClassLoaderValueMap",
	"java/lang/ClassValue":                                 "getCacheCarefully getMap",
	"java/lang/Module":                                     "*",
	"java/lang/StackTraceElement":                          "*",
	"java/nio/charset/Charset":                             "lookup lookup2 forName defaultCharset isSupported availableCharsets aliases",
	"java/util/Locale":                                     "getInstance initDefault getFormatLocale getDisplayLocale hashCode toLanguageTag",
	"java/util/ResourceBundle":                             "getBundleImpl",
	"java/util/ServiceLoader":                              "*",
	"java/util/ServiceLoader$ModuleServicesLookupIterator": "*",
	"java/util/ServiceLoader$LazyClassPathLookupIterator":  "*",
	"java/util/TimeZone":                                   "setDefaultZone getTimeZone",
	"java/text/DecimalFormatSymbols":                       "getInstance initialize",
	"java/text/DateFormatSymbols":                          "getInstance getInstanceRef initializeData",
	"java/time/zone/ZoneRulesProvider":                     "*",
	"java/time/ZoneOffset":                                 "ofTotalSeconds",
	"java/time/format/DateTimeTextProvider":                "findStore",
	"java/time/format/DecimalStyle":                        "of",
	"java/time/zone/ZoneRules":                             "findTransitionArray",
	"java/util/Calendar":                                   "setWeekCountData",
	"java/util/Currency":                                   "getInstance",
	"java/util/Formatter":                                  "getDecimalFormatSymbols",
	"sun/util/calendar/CalendarSystem":                     "forName getGregorianCalendar",
	"sun/util/locale/provider/CalendarDataUtility":         "*",
	"sun/util/locale/provider/JRELocaleProviderAdapter":    "*",
	"sun/util/locale/provider/LocaleServiceProviderPool":   "*",
	"sun/util/locale/provider/NumberFormatProviderImpl":    "*",
	"sun/util/locale/provider/TimeZoneNameUtility":         "*",
	"jdk/internal/loader/BuiltinClassLoader":               "*",
	"jdk/internal/loader/URLClassPath":                     "*",
	"jdk/internal/misc/TerminatingThreadLocal":             "*",
	"jdk/internal/ref/PhantomCleanable":                    "<init> insert remove",
	"sun/util/locale/provider/LocaleProviderAdapter":       "*",
	"sun/util/locale/provider/LocaleResources":             "*",
	"sun/security/jca/GetInstance":                         "*",
}

func registerCaches(l *vm.Library) {
	for class, methods := range silentRegions {
		l.Class(class).Silent(methods)
	}
	l.Class("java/lang/Thread").Confine("threadLocals terminatingThreadLocals")
}
