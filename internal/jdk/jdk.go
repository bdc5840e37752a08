// Package jdk boots the user's own JDK on a machine, and gathers the natives that it needs.
package jdk

import (
	"sync"

	"github.com/sojourner-mc/sojourner/internal/jdk/chartapi"
	"github.com/sojourner-mc/sojourner/internal/jdk/console"
	"github.com/sojourner-mc/sojourner/internal/jdk/entropy"
	"github.com/sojourner-mc/sojourner/internal/jdk/files"
	"github.com/sojourner-mc/sojourner/internal/jdk/guardapi"
	"github.com/sojourner-mc/sojourner/internal/jdk/insourceapi"
	"github.com/sojourner-mc/sojourner/internal/jdk/invoke"
	"github.com/sojourner-mc/sojourner/internal/jdk/junitapi"
	"github.com/sojourner-mc/sojourner/internal/jdk/lang"
	"github.com/sojourner-mc/sojourner/internal/jdk/locks"
	"github.com/sojourner-mc/sojourner/internal/jdk/outside"
	"github.com/sojourner-mc/sojourner/internal/jdk/references"
	"github.com/sojourner-mc/sojourner/internal/jdk/reflection"
	"github.com/sojourner-mc/sojourner/internal/jdk/resources"
	"github.com/sojourner-mc/sojourner/internal/jdk/threads"
	"github.com/sojourner-mc/sojourner/internal/jdk/unsafe"
	"github.com/sojourner-mc/sojourner/internal/jdk/verifyapi"
	"github.com/sojourner-mc/sojourner/internal/jdk/zip"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// areas is the one list of the packages that implement parts of the JDK.
var areas = []func(*vm.Library){
	lang.Register,
	reflection.Register,
	references.Register,
	threads.Register,
	unsafe.Register,
	invoke.Register,
	locks.Register,
	console.Register,
	files.Register,
	resources.Register,
	zip.Register,
	entropy.Register,
	outside.Register,
	verifyapi.Register,
	guardapi.Register,
	junitapi.Register,
	insourceapi.Register,
	chartapi.Register,
}

// Library is our treatment of every supported JDK.
var Library = sync.OnceValue(NewLibrary)

// NewLibrary returns a copy of Library, for a search to add to.
func NewLibrary() *vm.Library {
	library := &vm.Library{}
	for _, register := range areas {
		register(library)
	}
	return library
}
