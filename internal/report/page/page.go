// Package page writes results as one self-contained HTML page.
package page

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"regexp"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/web"
)

// moduleSyntax is what must go for modules to share one scope. Each of their imports is one line, and renames nothing.
var moduleSyntax = regexp.MustCompile(`(?m)^import \{.*\n|^export `)

// Write writes the page. The program's text is only in its JSON, where encoding/json escapes every "<".
func Write(w io.Writer, subjects []verdict.Subject) error {
	data, dataErr := json.Marshal(Data(subjects))
	skeleton, skeletonErr := concatenate("report.html")
	style, styleErr := concatenate("viewer/*.css")
	script, scriptErr := concatenate("viewer/*.js", "report/*.js")
	script = moduleSyntax.ReplaceAllString(script, "")
	if err := errors.Join(dataErr, skeletonErr, styleErr, scriptErr); err != nil {
		return err
	}
	policy := "default-src 'none'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; " +
		"style-src " + digest(style) + "; script-src " + digest(script)
	_, err := strings.NewReplacer("{{policy}}", policy, "{{style}}", style, "{{script}}", script, "{{data}}", string(data)).WriteString(w, skeleton)
	return err
}

func concatenate(patterns ...string) (_ string, err error) {
	var joined strings.Builder
	for _, pattern := range patterns {
		names, globErr := fs.Glob(web.Files, pattern)
		err = errors.Join(err, globErr)
		for _, name := range names {
			content, readErr := web.Files.ReadFile(name)
			joined.Write(content)
			err = errors.Join(err, readErr)
		}
	}
	// A browser hashes the text after it has normalised the line ends.
	return strings.ReplaceAll(joined.String(), "\r\n", "\n"), err
}

// digest names an inline script or style in a Content-Security-Policy.
func digest(content string) string {
	sum := sha256.Sum256([]byte(content))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
