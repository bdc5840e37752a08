package lang

import (
	"os"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// reportedMemory is what Runtime says of the heap. A true figure would differ between equal states.
const reportedMemory = 1 << 30

func registerSystem(l *vm.Library) {
	l.Class(vm.Everywhere).Native("registerNatives initIDs initNative", host.Nothing)
	l.Class("java/lang/System").
		Native("mapLibraryName", func(c *vm.Call) { c.ReturnString("lib" + c.Text(0) + ".so") }).
		Native("setSecurityManager", func(c *vm.Call) {
			if c.Ref(0) != 0 && c.JDK.Release < 18 {
				c.Unsupported("a security manager")
			}
			c.Proceed()
		})
	l.Class("java/lang/Runtime").
		Native("maxMemory totalMemory", host.Constant(reportedMemory)).
		Native("freeMemory", host.Constant(reportedMemory/2)).
		Native("runFinalization", host.Nothing).
		Native("loadLibrary0 load0", loadLibrary)
	l.Class("jdk/internal/loader/BootLoader").Native("loadLibrary", host.Nothing)
	l.Class("java/lang/Shutdown").
		Native("beforeHalt logRuntimeExit", host.Nothing).
		Native("halt0", func(c *vm.Call) { c.Exit(c.Int(0)) })
	l.Class("java/lang/Terminator").Native("setup", host.Nothing) // the program receives no signals
	l.Class("jdk/internal/misc/VM").
		Native("initialize initializeFromArchive", host.Nothing).
		Native("getRuntimeArguments", func(c *vm.Call) { c.ReturnRef(c.NewRefs("java/lang/String", c.Literal("-ea"))) })
	l.Class("jdk/internal/misc/CDS").Native("isDumpingClassList0 isDumpingArchive0 isSharingEnabled0 getCDSConfigStatus initializeFromArchive "+
		"getRandomSeedForDumping needsClassInitBarrier0", host.Nothing)
	l.Class("jdk/internal/misc/PreviewFeatures").Native("isPreviewEnabled", host.Nothing)
	l.Class("jdk/internal/perf/PerfCounter").Native("<clinit> <init> get set add increment addTime addElapsedTimeFrom", host.Nothing)
	l.Class("java/lang/ref/Finalizer").Native("isFinalizationEnabled", host.Nothing)
	for _, class := range []string{"java/lang/ref/Reference", "java/lang/ref/PhantomReference"} {
		l.Class(class).Native("refersTo0 clear0", accessReferent)
	}
	l.Class("java/lang/ref/SoftReference").Mask("timestamp")
	l.Class("java/lang/ProcessEnvironment").Native("environ", func(c *vm.Call) {
		var parts []vm.Ref
		variables, known := os.Environ(), true
		if gate := host.Of(c.Machine).Gate; gate != nil {
			variables, known = gate.Environment()
		}
		if !known {
			c.Unsupported("reading the environment variables of a worker")
		}
		for _, variable := range variables {
			name, value, _ := strings.Cut(variable, "=")
			parts = append(parts, c.NewBytes([]byte(name)), c.NewBytes([]byte(value)))
		}
		c.ReturnRef(c.NewRefs("[B", parts...))
	})
	l.Class("java/lang/ProcessImpl").Native("start", host.Refuse("starting a process")).Native("<clinit>", func(c *vm.Call) {
		if class := c.Target.Class; class.Field("JNU_CHARSET") != nil { // System.getenv decodes with it
			c.Set(class.Statics(), "JNU_CHARSET", c.CallStatic("java/nio/charset/Charset", "forName", "(Ljava/lang/String;)Ljava/nio/charset/Charset;", uint64(c.NewString("UTF-8"))))
		}
	})
}

// loadLibrary accepts the JDK's own libraries, whose natives are ours.
func loadLibrary(c *vm.Call) {
	if c.Ref(1) != 0 && c.ClassArg(1).Program {
		c.Unsupported("the native library " + c.Text(2))
	}
}

func accessReferent(c *vm.Call) {
	reference, clears := c.Ref(0), c.Target.Name == "clear0"
	field := c.Class("java/lang/ref/Reference").Field("referent")
	if c.TouchField(reference, field, clears); !c.Step() {
		return
	}
	if clears {
		c.SetField(reference, field, 0)
	} else {
		c.ReturnBool(c.Heap.Word(reference, field.Word) == c.Arg(1))
	}
}
