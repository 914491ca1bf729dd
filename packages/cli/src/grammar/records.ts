import { type Command, Option } from 'commander';
import { each, integer, name, pair, pattern, position, separator, visible } from '../arguments.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { examples, MAX_INT32 } from './parts.ts';

export function addProduce(program: Command, terminal: Terminal): void {
  program
    .command('produce')
    .summary('send each line of a file or of standard input')
    .description('Send each line as a record, in order. Blank lines are skipped.')
    .argument('<topic>', 'a topic that exists', name)
    .argument('[file]', 'UTF-8 text, or UTF-16 with a BOM (default: standard input)', name)
    .option(
      '--json',
      'read records as "consume --json" prints them, such as {"key":"a","value":"b","headers":{"c":"d"}}',
    )
    .addOption(
      new Option('-k, --key <text>', 'the key of every record')
        .argParser(visible)
        .conflicts(['json', 'keySeparator']),
    )
    .addOption(
      new Option('-K, --key-separator <text>', 'each line is a key, this text and a value; \\t is a tab')
        .argParser(separator)
        .conflicts('json'),
    )
    .option('-H, --header <name=value>', 'add a header to every record; may repeat', each(pair))
    .option('-p, --partition <number>', 'write to this partition (default: by key)', integer(0, MAX_INT32))
    .addOption(
      new Option('--keep-partitions', 'with --json, write each record to its "partition"').conflicts(
        'partition',
      ),
    )
    .addOption(
      new Option('--compression <codec>', 'compress the batches').choices([
        'none',
        'gzip',
        'snappy',
        'lz4',
        'zstd',
      ]),
    )
    .option(
      '--schema-registry <url>',
      "take each value as JSON, and encode it with the topic's latest schema",
    )
    .addHelpText(
      'after',
      examples(
        'echo hello | xkafka produce greetings',
        'xkafka produce orders orders.txt --key-separator : --header source=import',
        'xkafka consume orders --until-end --json | xkafka produce copy --json',
      ),
    )
    .action(async (topic, file, _, command) =>
      (await import('../commands/produce.ts')).produce(terminal, topic, file, command.optsWithGlobals()),
    );
}

export function addConsume(program: Command, terminal: Terminal): void {
  program
    .command('consume')
    .summary("print a topic's records")
    .description('Print one value a line, and wait for more until Ctrl-C.')
    .argument('<topic>', 'a topic that exists', name)
    .option('--json', 'print whole records as JSON Lines, which "produce --json" reads back byte for byte')
    .addOption(
      new Option('-K, --key-separator <text>', 'print the key and this text before each value; \\t is a tab')
        .argParser(separator)
        .conflicts('json'),
    )
    .addOption(
      new Option('--raw', 'write one value as it is, with no newline, and stop').conflicts([
        'json',
        'keySeparator',
      ]),
    )
    .option('--schema-registry <url>', 'decode Avro, Protobuf and JSON Schema, and print them as JSON')
    .option(
      '-g, --group <id>',
      'join this group, go on from its offsets, and commit what is printed; with a filter, only start at its offsets',
      name,
    )
    .option(
      '-f, --from <position>',
      'earliest (the default), latest, an offset, -10 for the last ten of each partition, a time such as 2026-01-31T09:00Z, or an age such as 15m',
      position,
    )
    .option('--to <position>', 'stop before this position, or where the topic ends now', position)
    .option('-k, --key <text>', 'only records with this key; may repeat, for any of several', each(name))
    .option(
      '-H, --header <name=value>',
      'only records with this header; may repeat, for all of several',
      each(pair),
    )
    .option(
      '--grep <pattern>',
      'only records whose value matches this regular expression; may repeat, for any of several',
      each(pattern),
    )
    .addOption(
      new Option('-p, --partition <number>', 'read only this partition; may repeat')
        .argParser(each(integer(0, MAX_INT32)))
        .conflicts('group'),
    )
    .option('-n, --count <number>', 'stop after this many records', integer(0))
    .option('-e, --until-end', 'stop where the topic ends now')
    .addHelpText(
      'after',
      examples(
        'xkafka consume orders --from latest',
        'xkafka consume orders --from 15m --until-end --json > recent.jsonl',
        'xkafka consume orders --from 2h --to 1h --key eu-7 --grep refund',
        'xkafka consume orders --partition 2 --from 1041 --raw > value.bin',
        'xkafka consume orders --group audit | ./archive',
      ),
    )
    .action(async (topic, _, command) =>
      (await import('../commands/consume.ts')).consume(terminal, topic, command.optsWithGlobals()),
    );
}
