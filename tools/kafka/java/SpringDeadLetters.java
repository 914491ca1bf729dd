import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.kafka.annotation.EnableKafka;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.config.ConcurrentKafkaListenerContainerFactory;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.listener.DeadLetterPublishingRecoverer;
import org.springframework.kafka.support.KafkaHeaders;
import org.springframework.messaging.handler.annotation.Header;

/**
 * Spring Kafka as the other party. It prints what its listener reads from the headers of one dead letter in the topic
 * `from`, and then fails that record into the topic `to` with its own recoverer. Its settings are system properties.
 */
@EnableKafka
public class SpringDeadLetters {
  static final Map<String, Object> CONFIG =
      Map.of("bootstrap.servers", System.getProperty("brokers"), "auto.offset.reset", "earliest");
  static final CountDownLatch DONE = new CountDownLatch(1);

  @Bean
  ConcurrentKafkaListenerContainerFactory<String, String> kafkaListenerContainerFactory() {
    var factory = new ConcurrentKafkaListenerContainerFactory<String, String>();
    factory.setConsumerFactory(
        new DefaultKafkaConsumerFactory<>(CONFIG, new StringDeserializer(), new StringDeserializer()));
    return factory;
  }

  @KafkaListener(groupId = "${from}", topics = "${from}")
  void listen(
      ConsumerRecord<String, String> record,
      @Header(KafkaHeaders.DLT_ORIGINAL_TOPIC) String topic,
      @Header(KafkaHeaders.DLT_ORIGINAL_PARTITION) byte[] partition,
      @Header(KafkaHeaders.DLT_ORIGINAL_OFFSET) byte[] offset,
      @Header(KafkaHeaders.DLT_ORIGINAL_TIMESTAMP) byte[] timestamp,
      @Header(KafkaHeaders.DLT_ORIGINAL_CONSUMER_GROUP) String group,
      @Header(KafkaHeaders.DLT_EXCEPTION_FQCN) String error,
      @Header(KafkaHeaders.DLT_EXCEPTION_MESSAGE) String message,
      @Header(KafkaHeaders.DELIVERY_ATTEMPT) int attempts) {
    System.out.printf(
        "%s %d %d %d %s %s \"%s\" %d %s%n",
        topic,
        ByteBuffer.wrap(partition).getInt(),
        ByteBuffer.wrap(offset).getLong(),
        ByteBuffer.wrap(timestamp).getLong(),
        group,
        error,
        message,
        attempts,
        record.value());

    var producers = new DefaultKafkaProducerFactory<>(CONFIG, new StringSerializer(), new StringSerializer());
    var to = new TopicPartition(System.getProperty("to"), 0);
    new DeadLetterPublishingRecoverer(new KafkaTemplate<>(producers), (failed, cause) -> to)
        .accept(record, new IllegalStateException("Spring failed too."));
    DONE.countDown();
  }

  public static void main(String[] args) throws InterruptedException {
    new AnnotationConfigApplicationContext(SpringDeadLetters.class);
    DONE.await();
    Runtime.getRuntime().halt(0);
  }
}
