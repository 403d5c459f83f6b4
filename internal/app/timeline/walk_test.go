package timeline

import "testing"

func TestWorkBesideAVirtualEnvironmentIsSaved(t *testing.T) {
	s := newScene(t, 1<<30)
	for _, name := range []string{"tool/pyvenv.cfg", "tool/CACHEDIR.TAG", "tool/main.py", "env/pyvenv.cfg", "env/bin/activate"} {
		s.put(name, "text of "+name)
	}
	s.remove("tool", "env")
	s.wantCopy("tool/main.py", "text of tool/main.py")
	if s.holds("text of env/bin/activate") {
		t.Error("a bare environment was saved")
	}
}

func TestSweepSavesWorkBesideAVirtualEnvironment(t *testing.T) {
	s := newScene(t, 1<<30)
	for _, s := range []*scene{s, s.beside("outside-git")} {
		s.put("tool/pyvenv.cfg", "home = /usr/bin")
		s.put("tool/lib/python3.12/site-packages/six.py", "a package")
		s.put("tool/main.py", "my work")
		s.call(s.request(), s.removing("tool"))
		s.wantCopy("tool/main.py", "my work")
		if s.holds("a package") {
			t.Error("an installed package was saved")
		}
	}
}
