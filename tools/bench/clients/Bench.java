// Runs one job with Java's client and prints what it measured; `Job` in ../src/job.ts is the contract.
import com.fasterxml.jackson.databind.*;
import java.io.*;
import java.nio.file.*;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.serialization.*;

public class Bench {
  public record Order(String order, int customer, String status, int cents, String currency, String note) {}

  static final Duration POLL = Duration.ofMillis(100);
  static final Callback CHECK = (metadata, error) -> { if (error != null) fail(error); };
  static final List<byte[][]> samples = new ArrayList<>();
  static final List<Header> headers = new ArrayList<>();
  static final Map<String, Object> result = new HashMap<>();
  static final List<Order> orders = new ArrayList<>();
  static ObjectMapper mapper;
  static ObjectReader orderReader;
  static ObjectWriter orderWriter;
  static boolean json;
  static JsonNode job;
  static String topic;
  static int count;

  public static void main(String[] args) throws Exception {
    Thread.setDefaultUncaughtExceptionHandler((thread, error) -> fail(error));
    long start = System.nanoTime();
    mapper = new ObjectMapper();
    job = mapper.readTree(args[0]);
    topic = job.get("topic").asText();
    count = job.get("count").asInt();
    job.path("headers").properties().forEach(h -> headers.add(new RecordHeader(h.getKey(), h.getValue().asText().getBytes())));
    json = job.get("json").asBoolean();
    if (json) {
      orderReader = mapper.readerFor(Order.class);
      orderWriter = mapper.writerFor(Order.class);
    }
    if (List.of("produce", "serial", "end-to-end").contains(job.get("work").asText())) readSamples();
    result.put("setUpMs", (System.nanoTime() - start) / 1e6);
    switch (job.get("work").asText()) {
      case "produce" -> produce();
      case "consume" -> { consume("-warm"); consume(""); }
      case "serial" -> serial();
      case "end-to-end" -> endToEnd();
      case "first-send" -> firstSend();
      case "first-record" -> firstRecord();
      case "members" -> members();
      default -> throw new IllegalArgumentException("This program cannot do " + job.get("work"));
    }
    System.out.println(mapper.writeValueAsString(result));
    System.in.read();
  }

  static void fail(Throwable error) {
    error.printStackTrace();
    Runtime.getRuntime().halt(1);
  }

  static long cpuUs() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos() / 1000;
  }

  static void measured(long cpuUs, long startNs, int records) {
    result.putAll(Map.of("cpuUs", cpuUs() - cpuUs, "seconds", (System.nanoTime() - startNs) / 1e9, "records", records));
  }

  static Map<String, Object> config(Map<String, Object> settings) {
    var config = new HashMap<>(settings);
    var brokers = new ArrayList<String>();
    job.get("brokers").forEach(broker -> brokers.add(broker.asText()));
    config.putAll(Map.of("bootstrap.servers", brokers, "enable.metrics.push", false, "send.buffer.bytes", -1, "receive.buffer.bytes", -1));
    if (job.has("caFile")) {
      config.putAll(Map.of("security.protocol", "SSL", "ssl.truststore.type", "PEM", "ssl.truststore.location", job.get("caFile").asText()));
    }
    return config;
  }

  static void readSamples() throws Exception {
    byte[] bytes = Files.readAllBytes(Path.of(job.get("samples").asText()));
    int key = job.get("keyBytes").asInt(), size = key + job.get("valueBytes").asInt();
    for (int at = 0; at < bytes.length; at += size) {
      samples.add(new byte[][] {Arrays.copyOfRange(bytes, at, at + key), Arrays.copyOfRange(bytes, at + key, at + size)});
    }
    if (json) for (byte[][] sample : samples) orders.add(orderReader.readValue(sample[1]));
  }

  static KafkaProducer<byte[], byte[]> producer() {
    // Every partition's batch is allocated whole, and all must fit the 32 MiB buffer.
    int batchBytes = Math.min(256 << 10, (16 << 20) / job.get("partitions").asInt());
    var settings = Map.<String, Object>of(
        "batch.size", batchBytes, "linger.ms", job.get("lingerMs").asInt(), "compression.type", job.get("compression").asText());
    return new KafkaProducer<>(config(settings), new ByteArraySerializer(), new ByteArraySerializer());
  }

  static KafkaConsumer<byte[], byte[]> consumer(String suffix) {
    var settings = Map.<String, Object>of(
        "group.id", job.get("group").asText() + suffix, "auto.offset.reset", "earliest", "max.poll.records", 2000, "fetch.max.wait.ms", 100,
        "group.protocol", job.path("protocol").asText("classic"));
    var consumer = new KafkaConsumer<>(config(settings), new ByteArrayDeserializer(), new ByteArrayDeserializer());
    consumer.subscribe(List.of(topic));
    return consumer;
  }

  static ProducerRecord<byte[], byte[]> record(int index) {
    byte[][] sample = samples.get(index % samples.size());
    try {
      byte[] value = json ? orderWriter.writeValueAsBytes(orders.get(index % orders.size())) : sample[1];
      return new ProducerRecord<>(topic, null, sample[0], value, headers);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  /** Here and below, the first round warms up. */
  static void produce() throws Exception {
    try (var producer = producer()) {
      for (int round = 0; round < 2; round++) {
        long cpu = cpuUs(), start = System.nanoTime();
        for (int index = 0; index < count; index++) producer.send(record(index), CHECK);
        producer.flush();
        measured(cpu, start, count);
      }
    }
    result.put("written", 2 * count);
  }

  static void serial() throws Exception {
    double[] latencies = new double[count];
    try (var producer = producer()) {
      for (int round = 0; round < 2; round++) {
        long cpu = cpuUs(), start = System.nanoTime();
        for (int index = 0; index < count; index++) {
          long sent = System.nanoTime();
          producer.send(record(index)).get();
          latencies[index] = (System.nanoTime() - sent) / 1e6;
        }
        measured(cpu, start, count);
      }
    }
    result.putAll(Map.of("written", 2 * count, "latenciesMs", latencies));
  }

  static void consume(String suffix) throws Exception {
    long cpu = cpuUs(), start = System.nanoTime(), sum = 0;
    int records = 0;
    try (var consumer = consumer(suffix)) {
      while (records < count) {
        for (var record : consumer.poll(POLL)) {
          records++;
          sum += json ? orderReader.<Order>readValue(record.value()).cents() : record.key().length + record.value().length;
        }
      }
      measured(cpu, start, records);
    }
    result.put(json ? "cents" : "bytes", sum);
  }

  static void endToEnd() throws Exception {
    int warmUp = job.get("warmUpCount").asInt(), total = warmUp + count;
    var sentAt = new AtomicLongArray(total + 1);
    var latencies = new ArrayList<Double>();
    try (var producer = producer(); var consumer = consumer("")) {
      producer.send(record(0)).get();
      while (consumer.poll(POLL).isEmpty()) continue;
      new Thread(() -> {
        long start = 0;
        for (int index = 1; index <= total; index++) {
          if (index > warmUp) LockSupport.parkNanos(start + (index - warmUp) * 1_000_000L - System.nanoTime());
          sentAt.set(index, System.nanoTime());
          producer.send(new ProducerRecord<>(topic, String.valueOf(index).getBytes(), record(index).value()), CHECK);
          if (index > warmUp) continue;
          producer.flush();
          start = System.nanoTime();
        }
      }).start();
      for (int received = 0; received < total; ) {
        for (var record : consumer.poll(POLL)) {
          int index = Integer.parseInt(new String(record.key()));
          if (index > warmUp) latencies.add((System.nanoTime() - sentAt.get(index)) / 1e6);
          received++;
        }
      }
    }
    result.putAll(Map.of("records", latencies.size(), "written", total + 1, "latenciesMs", latencies));
  }

  static void firstSend() throws Exception {
    byte[] key = new byte[job.get("keyBytes").asInt()], value = new byte[job.get("valueBytes").asInt()];
    producer().send(new ProducerRecord<>(topic, key, value)).get();
    System.out.println("first");
    result.putAll(Map.of("records", 1, "written", 1));
  }

  static void firstRecord() {
    var consumer = consumer("");
    while (true) {
      for (var record : consumer.poll(POLL)) {
        System.out.println("first");
        result.putAll(Map.of("records", 1, "bytes", record.key().length + record.value().length));
        return;
      }
    }
  }

  static void members() throws Exception {
    var stopping = new HashMap<String, AtomicBoolean>();
    var input = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = input.readLine()) != null && !line.equals("end"); ) {
      String member = line.split(" ")[1];
      var stop = stopping.computeIfAbsent(member, name -> new AtomicBoolean());
      if (line.startsWith("stop")) {
        stop.set(true);
        continue;
      }
      var thread = new Thread(() -> {
        try (var consumer = consumer("")) {
          while (!stop.get()) {
            for (var record : consumer.poll(POLL)) System.out.println(member + " " + new String(record.key()));
          }
        }
        System.out.println("stopped");
      });
      thread.setDaemon(true);
      thread.start();
    }
  }
}
