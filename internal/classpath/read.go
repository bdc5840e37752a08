package classpath

import (
	"bytes"
	"fmt"
	"io"
)

// maxFileSize bounds what one entry of an image, a jar or a folder may make us hold.
const maxFileSize = 256 << 20

// readExactly reads a stream that declared its size, and gives up as soon as that proves untrue.
func readExactly(r io.Reader, size uint64) ([]byte, error) {
	if size > maxFileSize {
		return nil, fmt.Errorf("it holds %d bytes, and the limit is %d MiB", size, maxFileSize>>20)
	}
	const trustedSize = 1 << 20
	buffer := bytes.NewBuffer(make([]byte, 0, min(size, trustedSize)+bytes.MinRead))
	if _, err := buffer.ReadFrom(io.LimitReader(r, int64(size)+1)); err != nil {
		return nil, err
	}
	if uint64(buffer.Len()) != size {
		return nil, fmt.Errorf("it does not hold the %d bytes that it declares", size)
	}
	return buffer.Bytes(), nil
}
