//go:build unix

// Peak runs its arguments and prints their peak memory in bytes. A child's count starts from
// its parent's, so the benchmark needs a parent that is smaller than what it measures.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

func main() {
	cmd := exec.Command(os.Args[1], os.Args[2:]...)
	cmd.Stdin = os.Stdin
	if err := cmd.Run(); err != nil {
		log.Fatal(err)
	}
	peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" { // which alone counts in bytes
		peak *= 1024
	}
	fmt.Println(peak)
}
