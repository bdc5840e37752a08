package traceserver

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/sojourner-mc/sojourner/internal/store"
)

const storeSuffix = ".db"

// NewID makes a name for a store, which sorts by time.
func NewID() string {
	return time.Now().UTC().Format("20060102-150405-") + strings.ToLower(rand.Text()[:10])
}

func (s *Server) path(id string) string { return filepath.Join(s.config.Folder, id+storeSuffix) }

// find is the path of the store that a request names.
func (s *Server) find(r *http.Request) (string, error) {
	id := r.PathValue("id")
	if validID(id) {
		if _, err := os.Stat(s.path(id)); !errors.Is(err, fs.ErrNotExist) {
			return s.path(id), err
		}
	}
	return "", refusef(http.StatusNotFound, "the server has no store %.100q.\nSee what it has with: sojourner trace list URL", id)
}

func (s *Server) upload(r *http.Request) (reply, error) {
	draft, err := store.NewDraft(s.config.Folder)
	if err != nil {
		return nil, err
	}
	defer draft.Discard()
	size, err := io.Copy(draft, io.LimitReader(r.Body, s.config.MaxUpload+1))
	if err != nil {
		return nil, err
	}
	if size > s.config.MaxUpload {
		return nil, s.tooLarge()
	}
	entry := Entry{Bytes: size}
	err = s.validating.hold(r.Context(), func() error {
		file, err := store.Open(r.Context(), draft.Name(), "the upload")
		if err != nil {
			return err
		}
		defer file.Close()
		if entry.Traces, err = file.Summaries(); err != nil {
			return err
		}
		return file.Validate()
	})
	if err != nil {
		return nil, err
	}
	entry.ID, entry.Received = NewID(), time.Now().UTC().Truncate(time.Second)
	if err := draft.Publish(s.path(entry.ID)); err != nil {
		return nil, err
	}
	s.log.Printf("stored %s (%s)", entry.ID, humanize.IBytes(uint64(size)))
	return func(w http.ResponseWriter) {
		w.Header().Set("Location", storesRoute+"/"+entry.ID)
		jsonReply(http.StatusCreated, entry)(w)
	}, nil
}

func (s *Server) tooLarge() error {
	return refusef(http.StatusRequestEntityTooLarge, "the upload is over the server's limit of %s.\nStart the server with a larger --max-upload.",
		humanize.IBytes(uint64(s.config.MaxUpload)))
}

func (s *Server) list(r *http.Request) (reply, error) {
	files, err := os.ReadDir(s.config.Folder)
	if err != nil {
		return nil, err
	}
	all := listing{Stores: []Entry{}}
	for _, file := range files {
		id, isStore := strings.CutSuffix(file.Name(), storeSuffix)
		info, err := file.Info()
		if !isStore || !validID(id) || err != nil {
			continue
		}
		entry := Entry{ID: id, Received: info.ModTime().UTC().Truncate(time.Second), Bytes: info.Size()}
		if entry.Traces, err = s.summaries(r.Context(), id); err != nil {
			entry.Traces, entry.Error = []store.Summary{}, err.Error()
		}
		all.Stores = append(all.Stores, entry)
	}
	return jsonReply(http.StatusOK, all), nil
}

func (s *Server) summaries(ctx context.Context, id string) ([]store.Summary, error) {
	file, err := store.Open(ctx, s.path(id), id)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return file.Summaries()
}

func (s *Server) download(r *http.Request) (reply, error) {
	path, err := s.find(r)
	return func(w http.ResponseWriter) {
		w.Header().Set("Content-Type", "application/vnd.sqlite3")
		w.Header().Set("Content-Disposition", "attachment; filename="+filepath.Base(path))
		http.ServeFile(w, r, path)
	}, err
}
