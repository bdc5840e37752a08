package javac

import (
	"context"
	"strings"

	"github.com/sojourner-mc/sojourner/java"
)

func isSwingClass(name string) bool { return strings.HasPrefix(name, java.SwingPackage+"/") }

// swingJar builds the model of Swing's surroundings. It is apart from the API, so that only its users wait for it.
func (c *Compiler) swingJar(ctx context.Context) (string, error) {
	if err := c.needAPI(ctx); err != nil {
		return "", err
	}
	return c.buildJar(ctx, "swing", "Sojourner's model of Swing", java.SwingSources(), "-classpath", c.api.jar)
}
