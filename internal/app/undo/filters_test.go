package undo_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

func TestAMissingLFSObjectCostsNoOtherFileAndIsNotFetched(t *testing.T) {
	s := newScene(t)
	fixture.Need(t, "git-lfs")
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("the LFS server has got %s %s", r.Method, r.URL)
	}))
	defer server.Close()
	s.person(`git lfs install; git lfs track '*.bin'; count 900 >model.bin; git add .gitattributes model.bin; git commit -qm model
		rm -r model.bin .git/lfs/objects; GIT_LFS_SKIP_SMUDGE=1 git checkout -q model.bin; git config lfs.url ` + server.URL)
	before := s.files()
	s.program("rm model.bin README.md")
	s.wantWhole("undo")
	s.wantFiles("after the undo", before)
}
