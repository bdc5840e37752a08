package swing

import (
	"fmt"
	"io"
	"os"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// mostRead is past the longest script, so that the parser refuses the rest.
const mostRead = 4 << 20

// Scripted reads and checks a script. Its error is a *verdict.InputError.
func Scripted(path string) (User, error) {
	file, err := os.Open(path)
	var script []byte
	if err == nil {
		defer func() { _ = file.Close() }()
		script, err = io.ReadAll(io.LimitReader(file, mostRead))
	}
	if err != nil {
		return User{}, &verdict.InputError{Text: fmt.Sprintf("cannot read the script: %v.\nName a file of the user's actions.", err)}
	}
	s := &session{User: User{File: path, Script: string(script)}}
	return s.User, s.parse()
}
