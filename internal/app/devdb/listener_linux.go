package devdb

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

func listenersOnPort(port string) (listeners []listener, err error) {
	const (
		address, state, uid, inode = 1, 3, 7, 9 // the columns
		listening                  = "0A"
	)
	number, err := strconv.Atoi(port)
	if err != nil {
		return nil, fmt.Errorf("%q is no port", port)
	}
	for _, table := range []string{"tcp", "tcp6"} {
		text, err := os.ReadFile("/proc/net/" + table)
		if err != nil && table == "tcp" {
			return nil, err
		}
		for line := range strings.Lines(string(text)) {
			row := strings.Fields(line)
			if len(row) > inode && row[state] == listening && strings.HasSuffix(row[address], fmt.Sprintf(":%04X", number)) {
				owner, _ := strconv.Atoi(row[uid])
				listeners = append(listeners, listener{holderOf(row[inode], owner, port), table == "tcp6"})
			}
		}
	}
	return listeners, nil
}

func listenersOnSocket(socket string) (listeners []listener, err error) {
	const (
		flags, inode, path = 3, 6, 7 // the columns
		listening          = "00010000"
	)
	wanted, err := os.Stat(socket)
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile("/proc/net/unix")
	for line := range strings.Lines(string(text)) {
		row := strings.Fields(line)
		if len(row) <= path || row[flags] != listening {
			continue
		}
		if info, err := os.Stat(strings.Join(row[path:], " ")); err == nil && os.SameFile(info, wanted) {
			listeners = append(listeners, listener{holder: holderOf(row[inode], ownerOf(info), "")})
		}
	}
	return listeners, err
}

// holderOf looks for a socket among the open files of the servers and forwarders. Those of another user are hidden.
// Then it will do that the socket belongs to the system account that runs a server, or that root's
// docker-proxy was started for this port.
func holderOf(inode string, owner int, port string) holder {
	const firstPerson = 1000
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range processes {
		name, _ := os.ReadFile(process + "/comm") // it may have ended since
		kind := holderNamed(strings.TrimSpace(string(name)))
		if kind == stranger {
			continue
		}
		if holds, isVisible := holdsSocket(process, inode); holds {
			return kind
		} else if isVisible {
			continue
		}
		status, _ := os.ReadFile(process + "/status")
		if !strings.Contains(string(status), fmt.Sprintf("\nUid:\t%d\t", owner)) {
			continue
		}
		arguments, _ := os.ReadFile(process + "/cmdline")
		isService := kind == databaseServer && owner > 0 && owner < firstPerson
		if isService || kind == forwarder && strings.Contains(string(arguments), "\x00-host-port\x00"+port+"\x00") {
			return kind
		}
	}
	return stranger
}

func holdsSocket(process, inode string) (holds, isVisible bool) {
	files, _ := filepath.Glob(process + "/fd/*")
	holds = slices.ContainsFunc(files, func(file string) bool {
		link, err := os.Readlink(file)
		isVisible = isVisible || err == nil
		return link == "socket:["+inode+"]"
	})
	return holds, isVisible
}

func ownerOf(info os.FileInfo) int { return int(info.Sys().(*syscall.Stat_t).Uid) }
