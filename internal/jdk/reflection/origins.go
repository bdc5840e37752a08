package reflection

import (
	"net/url"
	"os"
	"path/filepath"

	"github.com/sojourner-mc/sojourner/internal/vm"
)

// The built-in loaders load in Go, so the objects that say where a class came from are made on request.
func registerOrigins(l *vm.Library) {
	l.Class(classClass).AddField("signers", "[Ljava/lang/Object;").
		Native("getProtectionDomain0", func(c *vm.Call) { c.Return(c.Get(c.Ref(0), "protectionDomain")) }).
		Native("getProtectionDomain", protectionDomain).
		Native("getSigners", func(c *vm.Call) {
			if signers := c.RefField(c.Ref(0), "signers"); signers != 0 {
				c.ReturnRef(c.Heap.Clone(signers))
			}
		}).
		Native("setSigners", func(c *vm.Call) {
			if c.ClassArg(0).File != nil {
				c.SetRefField(c.Ref(0), "signers", c.Ref(1))
			}
		})
	l.Class("java/security/SecureClassLoader").Silent("getProtectionDomain")
	l.Class("java/net/URL").Silent("getURLStreamHandler")
}

func protectionDomain(c *vm.Call) {
	class := c.ClassArg(0)
	if class.Host != nil {
		class = class.Host
	}
	var location string
	switch module := c.JDK.ModuleOf(class.Package()); {
	case class.Source != "":
		location = fileURL(class.Source)
	case class.File != nil && class.Loader.Builtin() && class.Loader.ID != vm.BootLoader && module != "":
		location = "jrt:/" + module
	default:
		c.Proceed()
		return
	}
	source := c.Construct("java/security/CodeSource", "(Ljava/net/URL;[Ljava/security/CodeSigner;)V", uint64(newURL(c.Machine, location)), 0)
	c.TailCall(c.Method("java/security/SecureClassLoader", "getProtectionDomain", ""), uint64(c.LoaderObject(class.Loader)), uint64(source))
}

// fileURL names an entry of the class path as the application loader does.
func fileURL(entry string) string {
	if resolved, err := filepath.EvalSymlinks(entry); err == nil {
		entry = resolved
	}
	if info, err := os.Stat(entry); err == nil && info.IsDir() {
		entry += "/"
	}
	return "file:" + (&url.URL{Path: filepath.ToSlash(entry)}).EscapedPath()
}

func newURL(m *vm.Machine, text string) vm.Ref {
	return m.Construct("java/net/URL", "(Ljava/lang/String;)V", uint64(m.Literal(text)))
}
