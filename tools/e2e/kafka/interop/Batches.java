import com.fasterxml.jackson.databind.*;
import java.io.*;
import java.nio.ByteBuffer;
import java.util.*;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.*;
import org.apache.kafka.common.utils.Utils;

/** Takes a batch a line, in base64. Prints what MemoryRecords finds in it, and the same batch as Java writes it. */
public class Batches {
  public static void main(String[] args) throws IOException {
    var mapper = new ObjectMapper();
    var lines = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = lines.readLine()) != null; ) {
      var batch = MemoryRecords.readableRecords(ByteBuffer.wrap(Base64.getDecoder().decode(line))).firstBatch();
      batch.ensureValid();
      var records = new ArrayList<Object>();
      var copies = new ArrayList<SimpleRecord>();
      for (var record : batch) {
        var headers = Arrays.stream(record.headers()).map(header -> Arrays.asList(header.key(), header.value())).toList();
        records.add(Arrays.asList(record.offset(), record.timestamp(), bytes(record.key()), bytes(record.value()), headers));
        copies.add(new SimpleRecord(record));
      }
      var written = batch.isControlBatch() ? marker(batch) : copy(batch, copies.toArray(SimpleRecord[]::new));
      var old = List.of((byte) 0, (byte) 1).stream().map(magic -> old(magic, batch, copies));
      System.out.write(mapper.writeValueAsBytes(Map.of("records", records, "written", bytes(written.buffer()), "old", old.toList())));
      System.out.println();
    }
  }

  static MemoryRecords copy(RecordBatch batch, SimpleRecord[] records) {
    return MemoryRecords.withRecords(
        RecordBatch.MAGIC_VALUE_V2, batch.baseOffset(), Compression.of(batch.compressionType()).build(), TimestampType.CREATE_TIME,
        batch.producerId(), batch.producerEpoch(), batch.baseSequence(), batch.partitionLeaderEpoch(), batch.isTransactional(), records);
  }

  /** The records without their headers, in message format v0 or v1. Those have no zstd. */
  static byte[] old(byte magic, RecordBatch batch, List<SimpleRecord> records) {
    if (batch.compressionType() == CompressionType.ZSTD) return new byte[0];
    var plain = records.stream().map(record -> new SimpleRecord(record.timestamp(), record.key(), record.value()));
    var compression = Compression.of(batch.compressionType()).build();
    return bytes(MemoryRecords.withRecords(magic, batch.baseOffset(), compression, TimestampType.CREATE_TIME, plain.toArray(SimpleRecord[]::new)).buffer());
  }

  static MemoryRecords marker(RecordBatch batch) {
    return MemoryRecords.withEndTransactionMarker(
        batch.baseOffset(), batch.maxTimestamp(), batch.partitionLeaderEpoch(), batch.producerId(), batch.producerEpoch(),
        EndTransactionMarker.deserialize(batch.iterator().next()));
  }

  static byte[] bytes(ByteBuffer buffer) {
    return Utils.toNullableArray(buffer);
  }
}
