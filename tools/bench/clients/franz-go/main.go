// Runs one job with franz-go and prints what it measured; `Job` in ../../src/job.ts is the contract.
package main

import (
	"bufio"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
)

type order struct {
	Order    string `json:"order"`
	Customer int    `json:"customer"`
	Status   string `json:"status"`
	Cents    int    `json:"cents"`
	Currency string `json:"currency"`
	Note     string `json:"note"`
}

var (
	job struct {
		Work, Topic, Group, Samples, Compression, CaFile, Protocol string
		JSON                                                       bool
		Brokers                                                    []string
		Count, WarmUpCount, KeyBytes, ValueBytes, LingerMs         int
		Headers                                                    map[string]string
	}
	samples []byte
	orders  []order
	headers []kgo.RecordHeader
	result  = map[string]any{}
	ctx     = context.Background()
)

func main() {
	check(json.Unmarshal([]byte(os.Args[1]), &job))
	for name, value := range job.Headers {
		headers = append(headers, kgo.RecordHeader{Key: name, Value: []byte(value)})
	}
	switch job.Work {
	case "produce":
		produce()
	case "consume":
		consume("-warm")
		consume("")
	case "serial":
		serial()
	case "end-to-end":
		endToEnd()
	case "trickle-produce":
		trickleProduce()
	case "trickle-consume":
		trickleConsume()
	case "first-send":
		firstSend()
	case "first-record":
		firstRecord()
	case "members":
		members()
	default:
		log.Fatal("This program cannot do ", job.Work)
	}
	check(json.NewEncoder(os.Stdout).Encode(result))
	os.Stdin.Read(make([]byte, 1))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func checkSent(_ *kgo.Record, err error) { check(err) }

func cpuUs() int64 {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return (usage.Utime.Nano() + usage.Stime.Nano()) / 1000
}

func measured(cpu int64, start time.Time, records int) {
	result["cpuUs"], result["seconds"], result["records"] = cpuUs()-cpu, time.Since(start).Seconds(), records
}

func connect(options ...kgo.Opt) *kgo.Client {
	if job.CaFile != "" {
		roots := x509.NewCertPool()
		roots.AppendCertsFromPEM(must(os.ReadFile(job.CaFile)))
		options = append(options, kgo.DialTLSConfig(&tls.Config{RootCAs: roots}))
	}
	return must(kgo.NewClient(append(options, kgo.SeedBrokers(job.Brokers...))...))
}

func readSamples() {
	samples = must(os.ReadFile(job.Samples))
	for at := job.KeyBytes; job.JSON && at < len(samples); at += job.KeyBytes + job.ValueBytes {
		orders = append(orders, parse(samples[at:][:job.ValueBytes]))
	}
}

func parse(value []byte) (parsed order) {
	check(json.Unmarshal(value, &parsed))
	return parsed
}

func producer() *kgo.Client {
	if job.Work != "first-send" {
		readSamples()
	}
	codecs := map[string]kgo.CompressionCodec{
		"none": kgo.NoCompression(), "gzip": kgo.GzipCompression(), "snappy": kgo.SnappyCompression(),
		"lz4": kgo.Lz4Compression(), "zstd": kgo.ZstdCompression(),
	}
	return connect(
		kgo.ProducerBatchCompression(codecs[job.Compression]),
		kgo.ProducerLinger(time.Duration(job.LingerMs)*time.Millisecond),
		kgo.MaxBufferedRecords(50_000),
	)
}

func consumer(suffix string) *kgo.Client {
	options := []kgo.Opt{kgo.ConsumerGroup(job.Group + suffix), kgo.ConsumeTopics(job.Topic), kgo.FetchMaxWait(100 * time.Millisecond)}
	if job.Protocol == "consumer" {
		options = append(options, kgo.ServerSideBalancer())
	}
	return connect(options...)
}

func poll(client *kgo.Client, each func(*kgo.Record)) {
	fetches := client.PollFetches(ctx)
	check(fetches.Err())
	fetches.EachRecord(each)
}

func record(index int) *kgo.Record {
	size := job.KeyBytes + job.ValueBytes
	sample := samples[index*size%len(samples):][:size]
	value := sample[job.KeyBytes:]
	if job.JSON {
		value = must(json.Marshal(&orders[index%len(orders)]))
	}
	return &kgo.Record{Topic: job.Topic, Key: sample[:job.KeyBytes], Value: value, Headers: headers}
}

// Here and below, the first round warms up.
func produce() {
	client := producer()
	defer client.Close()
	for range 2 {
		cpu, start := cpuUs(), time.Now()
		for index := range job.Count {
			client.Produce(ctx, record(index), checkSent)
		}
		check(client.Flush(ctx))
		measured(cpu, start, job.Count)
	}
	result["written"] = 2 * job.Count
}

func serial() {
	client := producer()
	defer client.Close()
	latencies := make([]float64, job.Count)
	for range 2 {
		cpu, start := cpuUs(), time.Now()
		for index := range job.Count {
			sent := time.Now()
			check(client.ProduceSync(ctx, record(index)).FirstErr())
			latencies[index] = time.Since(sent).Seconds() * 1000
		}
		measured(cpu, start, job.Count)
	}
	result["written"], result["latenciesMs"] = 2*job.Count, latencies
}

func consume(suffix string) {
	cpu, start, records, bytes, cents := cpuUs(), time.Now(), 0, 0, 0
	client := consumer(suffix)
	defer client.Close()
	for records < job.Count {
		poll(client, func(record *kgo.Record) {
			records++
			bytes += len(record.Key) + len(record.Value)
			if job.JSON {
				cents += parse(record.Value).Cents
			}
		})
	}
	measured(cpu, start, records)
	result["bytes"], result["cents"] = bytes, cents
}

func endToEnd() {
	writer, reader := producer(), consumer("")
	defer writer.Close()
	defer reader.Close()
	total, received := job.WarmUpCount+job.Count, 0
	sentAt := make([]atomic.Int64, total+1)
	var latencies []float64
	check(writer.ProduceSync(ctx, record(0)).FirstErr())
	poll(reader, func(*kgo.Record) {})
	start := time.Now()
	go func() {
		numbered := func(index int) *kgo.Record {
			next := record(index)
			next.Key = []byte(strconv.Itoa(index))
			sentAt[index].Store(int64(time.Since(start)))
			return next
		}
		for index := range job.WarmUpCount {
			check(writer.ProduceSync(ctx, numbered(1+index)).FirstErr())
		}
		paced(job.Count, func(index int) { writer.Produce(ctx, numbered(1+job.WarmUpCount+index), checkSent) })
	}()
	for received < total {
		poll(reader, func(record *kgo.Record) {
			if index := must(strconv.Atoi(string(record.Key))); index > job.WarmUpCount {
				latencies = append(latencies, float64(int64(time.Since(start))-sentAt[index].Load())/1e6)
			}
			received++
		})
	}
	result["records"], result["written"], result["latenciesMs"] = len(latencies), total+1, latencies
}

// Calls send once for each millisecond.
func paced(count int, send func(index int)) {
	start := time.Now()
	for index := range count {
		time.Sleep(time.Duration(index+1)*time.Millisecond - time.Since(start))
		send(index)
	}
}

func trickleProduce() {
	client := producer()
	defer client.Close()
	leadIn := job.Count/10 + 1
	for _, count := range []int{leadIn, job.Count} {
		cpu, start := cpuUs(), time.Now()
		paced(count, func(index int) { client.Produce(ctx, record(index), checkSent) })
		check(client.Flush(ctx))
		measured(cpu, start, count)
	}
	result["written"] = leadIn + job.Count
}

// The runner feeds the topic once this has printed a line.
func trickleConsume() {
	client := consumer("")
	cpu, start, records, bytes := cpuUs(), time.Now(), -job.WarmUpCount, 0
	for records < job.Count {
		poll(client, func(record *kgo.Record) {
			if bytes == 0 {
				fmt.Println("first")
			}
			bytes += len(record.Key) + len(record.Value)
			if records++; records == 0 {
				cpu, start = cpuUs(), time.Now()
			}
		})
	}
	measured(cpu, start, records)
	result["bytes"] = bytes
}

func firstSend() {
	first := &kgo.Record{Topic: job.Topic, Key: make([]byte, job.KeyBytes), Value: make([]byte, job.ValueBytes)}
	check(producer().ProduceSync(ctx, first).FirstErr())
	fmt.Println("first")
	result["records"], result["written"] = 1, 1
}

func firstRecord() {
	for client := consumer(""); len(result) == 0; {
		poll(client, func(record *kgo.Record) {
			fmt.Println("first")
			result["records"], result["bytes"] = 1, len(record.Key)+len(record.Value)
		})
	}
}

func members() {
	stops := map[string]context.CancelFunc{}
	for input := bufio.NewScanner(os.Stdin); input.Scan() && input.Text() != "end"; {
		command, member, _ := strings.Cut(input.Text(), " ")
		if command == "stop" {
			stops[member]()
			continue
		}
		running, stop := context.WithCancel(ctx)
		stops[member] = stop
		go func() {
			client := consumer("")
			for running.Err() == nil {
				client.PollFetches(running).EachRecord(func(record *kgo.Record) { fmt.Println(member, string(record.Key)) })
			}
			check(client.CommitUncommittedOffsets(ctx))
			client.Close()
			fmt.Println("stopped")
		}()
	}
}
