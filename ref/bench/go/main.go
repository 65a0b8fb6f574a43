// The workloads of ../jvm/Channels.kt that Go has built in. Usage: WORKLOAD SIZE SAMPLES.
// It samples as ../main.c does, and like the other sides runs its goroutines on one thread.
package main

import (
	"fmt"
	"log"
	"os"
	"runtime"
	"strconv"
	"time"
)

const buffer = 64

func ones(capacity, count int) <-chan int {
	channel := make(chan int, capacity)
	go func() {
		for i := 0; i < count; i++ {
			channel <- 1
		}
	}()
	return channel
}

func transfer(capacity, size int) (tally int) {
	channel := ones(capacity, size)
	for i := 0; i < size; i++ {
		tally += <-channel
	}
	return tally
}

func selectOfTwo(size int) (tally int) {
	left, right := ones(0, size/2), ones(0, size/2)
	for i := 0; i < size; i++ {
		select {
		case element := <-left:
			tally += element
		case element := <-right:
			tally += element
		}
	}
	return tally
}

var workloads = map[string]func(size int) int{
	"rendezvous": func(size int) int { return transfer(0, size) },
	"buffered":   func(size int) int { return transfer(buffer, size) },
	"select":     selectOfTwo,
}

// Nanoseconds for each operation, over as many whole runs as fill a tenth of a second.
func sample(workload func(int) int, size int) float64 {
	began, operations := time.Now(), 0
	for time.Since(began) < 100*time.Millisecond {
		if tally := workload(size); tally != size {
			log.Fatalf("counted %d, not %d", tally, size)
		}
		operations += size
	}
	return float64(time.Since(began).Nanoseconds()) / float64(operations)
}

func positive(text string) int {
	number, err := strconv.Atoi(text)
	if err != nil || number < 1 {
		log.Fatalf("%q is not a positive number", text)
	}
	return number
}

func main() {
	if len(os.Args) != 4 || workloads[os.Args[1]] == nil {
		log.Fatal("usage: rendezvous|buffered|select SIZE SAMPLES")
	}
	runtime.GOMAXPROCS(1)
	workload, size := workloads[os.Args[1]], positive(os.Args[2])
	sample(workload, size) // to warm up
	for i := positive(os.Args[3]); i > 0; i-- {
		fmt.Printf("%.3f\n", sample(workload, size))
	}
}
