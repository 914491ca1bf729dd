import com.fasterxml.jackson.databind.*;
import java.io.*;
import java.util.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.Subscription;
import org.apache.kafka.common.*;

/** Takes a group a line, in JSON. Prints what Java's range and cooperative-sticky assignors make of it. */
public class Assignors {
  public static void main(String[] args) throws IOException {
    var mapper = new ObjectMapper();
    var lines = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = lines.readLine()) != null; ) {
      var group = mapper.readTree(line);
      var topics = new HashMap<String, List<PartitionInfo>>();
      group.get("racks").properties().forEach(topic -> topics.put(topic.getKey(), partitions(topic.getKey(), topic.getValue())));
      var members = new HashMap<String, Subscription>();
      for (var member : group.get("members")) {
        var names = new ArrayList<String>();
        member.get("topics").forEach(name -> names.add(name.asText()));
        var rack = Optional.ofNullable(member.get("rack").textValue());
        members.put(member.get("id").asText(), new Subscription(names, null, List.of(), -1, rack));
      }
      var range = new RangeAssignor().assignPartitions(topics, members);
      var sticky = new CooperativeStickyAssignor().assignPartitions(topics, members);
      System.out.println(mapper.writeValueAsString(Map.of("range", plain(range), "sticky", plain(sticky))));
    }
  }

  static List<PartitionInfo> partitions(String topic, JsonNode racksByPartition) {
    var partitions = new ArrayList<PartitionInfo>();
    for (var racks : racksByPartition) {
      var nodes = new ArrayList<Node>();
      racks.forEach(rack -> nodes.add(new Node(nodes.size(), "localhost", 1, rack.asText())));
      var replicas = nodes.toArray(Node[]::new);
      partitions.add(new PartitionInfo(topic, partitions.size(), replicas[0], replicas, replicas));
    }
    return partitions;
  }

  static Map<String, Object> plain(Map<String, List<TopicPartition>> plan) {
    var lists = new HashMap<String, Object>();
    plan.forEach((id, list) -> lists.put(id, list.stream().map(each -> Map.of("topic", each.topic(), "partition", each.partition())).toList()));
    return lists;
  }
}
