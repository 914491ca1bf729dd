"""Reads each record with Confluent's deserializers, and writes its value again with Confluent's serializers."""

import base64
import json
import sys

from confluent_kafka.schema_registry import SchemaRegistryClient, header_schema_id_serializer
from confluent_kafka.schema_registry.avro import AvroDeserializer, AvroSerializer
from confluent_kafka.schema_registry.json_schema import JSONDeserializer, JSONSerializer
from confluent_kafka.schema_registry.protobuf import ProtobufDeserializer, ProtobufSerializer
from confluent_kafka.serialization import MessageField, SerializationContext
from google.protobuf import descriptor_pool, message_factory, timestamp_pb2  # noqa: F401

job = json.loads(sys.argv[1])
client = SchemaRegistryClient({"url": job["url"]})
pool = descriptor_pool.Default()
for file in job["files"]:
    pool.AddSerializedFile(base64.b64decode(file))


def serdes(kind, conf):
    if kind in ("avro", "bytes"):
        return AvroDeserializer(client), AvroSerializer(client, None, conf=conf)
    if kind == "json":
        reader = JSONDeserializer(None, schema_registry_client=client)
        return reader, JSONSerializer(None, client, conf=conf, json_encode=lambda value: json.dumps(value, separators=(",", ":")))
    message = message_factory.GetMessageClass(pool.FindMessageTypeByName(kind))
    return ProtobufDeserializer(message, schema_registry_client=client), ProtobufSerializer(message, client, conf)


def echo(kind, value, header):
    # A Protobuf serializer looks its own file up, which shows that it would have registered the same.
    conf = {"auto.register.schemas": False, "use.latest.version": "." not in kind}
    if header:
        conf["schema.id.serializer"] = header_schema_id_serializer
    deserializer, serializer = serdes(kind, conf)
    headers = [("__value_schema_id", bytes.fromhex(header))] if header else []
    seen = deserializer(bytes.fromhex(value), SerializationContext(kind, MessageField.VALUE, headers))
    context = SerializationContext(kind, MessageField.VALUE, [])
    written = serializer(seen, context)
    header = context.headers[0][1].hex() if context.headers else None
    return {"kind": kind, "value": written.hex(), "header": header, "seen": str(seen)}


print(json.dumps([echo(**record) for record in job["records"]]))
