package deflate

import (
	"bytes"
	"compress/zlib"
	"io"
	"math/rand/v2"
	"testing"
)

type slice []byte

func (s slice) Bytes() []byte                 { return s }
func (s slice) Store(offset int, data []byte) { copy(s[offset:][:len(data)], data) }

// sample mixes noise with repeats from near and far.
func sample(random *rand.Rand, size int) []byte {
	alphabet, repeats := 1+random.IntN(256), random.IntN(3)
	data := []byte{}
	for len(data) < size {
		if data = append(data, byte(random.IntN(alphabet))); random.IntN(20) < repeats {
			from := random.IntN(len(data))
			data = append(data, data[from:min(from+random.IntN(400), len(data))]...)
		}
	}
	return data[:size]
}

func inflateInPieces(random *rand.Rand, packed, dictionary []byte) (data, rest []byte, err error) {
	memory, piece := make(slice, InflaterSize), 2<<random.IntN(14)
	OpenInflater(memory).Start(true)
	for !OpenInflater(memory).Finished() {
		f := OpenInflater(memory)
		if f.NeedsDictionary() && !f.SetDictionary(dictionary) {
			return nil, nil, zlib.ErrDictionary
		}
		room := random.IntN(piece)
		consumed, output, err := f.Inflate(packed[:min(random.IntN(piece), len(packed))], room)
		if err != nil {
			return nil, nil, err
		}
		if len(packed) == 0 && room > 0 && len(output) == 0 && !f.Finished() {
			return nil, nil, io.ErrUnexpectedEOF
		}
		data, packed = append(data, output...), packed[consumed:]
	}
	return data, packed, nil
}

func TestInflaterStopsAtTheEnd(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		data := sample(random, random.IntN(2<<random.IntN(17)))
		var packed bytes.Buffer
		writer, _ := zlib.NewWriterLevel(&packed, random.IntN(12)-2)
		_, _ = writer.Write(data)
		_ = writer.Close()
		got, rest, err := inflateInPieces(random, append(packed.Bytes(), "after"...), nil)
		if err != nil || !bytes.Equal(got, data) || string(rest) != "after" {
			t.Errorf("seed %d: %d of %d bytes, leaving %q: %v", seed, len(got), len(data), rest, err)
		}
	}
}

func TestDeflaterRoundTrip(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 1))
		data, memory := sample(random, random.IntN(200_000)), make(slice, DeflaterSize)
		OpenDeflater(memory).Start(random.IntN(12)-2, true)
		var packed, dictionary []byte
		if seed%2 == 0 {
			dictionary = data[len(data)/2:]
			OpenDeflater(memory).SetDictionary(dictionary)
		}
		for rest := data; !OpenDeflater(memory).Finished(); {
			flush := []Flush{NoFlush, NoFlush, NoFlush, SyncFlush, FullFlush}[random.IntN(5)]
			if len(rest) == 0 {
				flush = Finish
			}
			consumed, output := OpenDeflater(memory).Deflate(rest[:min(random.IntN(70_000), len(rest))], random.IntN(20_000), flush)
			packed, rest = append(packed, output...), rest[consumed:]
		}
		reader, err := zlib.NewReaderDict(bytes.NewReader(packed), dictionary)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if got, err := io.ReadAll(reader); err != nil || !bytes.Equal(got, data) {
			t.Errorf("seed %d: Go reads %d of %d bytes: %v", seed, len(got), len(data), err)
		}
		if got, _, err := inflateInPieces(random, packed, dictionary); err != nil || !bytes.Equal(got, data) {
			t.Errorf("seed %d: we read %d of %d bytes: %v", seed, len(got), len(data), err)
		}
	}
}

func TestDamageIsNeverAccepted(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 2))
		data := sample(random, 500)
		var packed bytes.Buffer
		writer := zlib.NewWriter(&packed)
		_, _ = writer.Write(data)
		_ = writer.Close()
		packed.Bytes()[random.IntN(packed.Len())] ^= 1 << random.IntN(8)
		if got, _, err := inflateInPieces(random, packed.Bytes(), nil); err == nil && !bytes.Equal(got, data) {
			t.Errorf("seed %d: wrong data and no error", seed)
		}
	}
}
