//go:build !linux

package devdb

func listenersOnPort(port string) ([]listener, error) {
	return askLsof(systemLsof, "-iTCP:"+port, "-sTCP:LISTEN")
}

func listenersOnSocket(socket string) ([]listener, error) { return askLsof(systemLsof, "--", socket) }

// systemLsof is where macOS has it. On Windows, only a database that is listed is connected to.
const systemLsof = "/usr/sbin/lsof"
