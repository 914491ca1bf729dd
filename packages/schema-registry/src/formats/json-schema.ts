import type { Ajv, AnySchema, Options } from 'ajv';
import { compiling } from '../errors.ts';
import type { JsonSchemaOptions } from '../options.ts';
import type { Dependency } from '../rest/client.ts';
import type { Format, LoadModule, OwnSchema, Reader, Writer } from './format.ts';
import { parseJson, schemaText, stringifyJson } from './json-text.ts';

/** Throws unless the value matches. */
type Check = (value: unknown) => void;

/** The module for each draft that Ajv's main one, for draft 7, cannot serve. */
const DRAFTS = { '2020-12': 'ajv/dist/2020.js', '2019-09': 'ajv/dist/2019.js', 'draft-04': 'ajv-draft-04' };

/** Java takes escapes such as `\_` in a pattern, which JavaScript takes only without the flag `u`. */
function lenientRegExp(pattern: string, flags: string): RegExp {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return new RegExp(pattern);
  }
}

/** A registry's schemas have keywords of their own, such as `connect.index`, and `format` is only an annotation. */
const AJV_OPTIONS: Options = {
  strict: false,
  validateSchema: false,
  validateFormats: false,
  logger: false,
  code: { regExp: /* @__PURE__ */ Object.assign(lenientRegExp, { code: 'lenientRegExp' }) },
};

/** Text with no such run of digits has no integer past 2^53. */
const LONG_NUMBER = /\d{16}/;

export class JsonSchemaFormat implements Format {
  readonly schemaType = 'JSON';
  readonly own: OwnSchema | undefined;
  readonly #load: LoadModule;
  readonly #validateReads: boolean;
  readonly #ownText: string | undefined;

  constructor(load: LoadModule, schema: string | object | undefined, options: JsonSchemaOptions) {
    load('ajv');
    this.#load = load;
    this.#validateReads = options.validateReads ?? true;
    if (schema === undefined) return;
    const { references = [] } = options;
    const text = compiling('The JSON Schema', () => schemaText(schema));
    this.#ownText = text;
    this.own = compiling('The JSON Schema', () => {
      if ('~standard' in Object(schema))
        throw new Error('it is a validator and not a JSON Schema. Convert it, as z.toJSONSchema does');
      const { title } = Object(parseJson(text));
      return {
        recordName: typeof title === 'string' ? title : undefined,
        references,
        encode: references.length === 0 ? this.writer(text, []).encode : undefined,
        source: () => ({ schemaType: 'JSON', schema: text, references }),
      };
    });
  }

  /** The serde's own schema is the one that the program relies on, so a value is checked against that if there is one. */
  reader(schema: string, dependencies: readonly Dependency[], ofOwn: readonly Dependency[]): Reader {
    if (!this.#validateReads)
      return { read: (frame, start, data) => parseJson(data ?? frame.subarray(start)) };
    const own = this.#ownText;
    const check = own === undefined ? this.#compile(schema, dependencies) : this.#compile(own, ofOwn);
    return {
      read(frame, start, data) {
        const bytes = data ?? frame.subarray(start);
        const value = parseJson(bytes);
        const text = bytes.toString();
        // Ajv takes no bigint for an integer, so it checks a copy in which those are numbers.
        check(LONG_NUMBER.test(text) ? JSON.parse(text.trim()) : value);
        return value;
      },
    };
  }

  /** The JSON is checked and not the value, so that a `Date` passes as the string that is written. */
  writer(schema: string, dependencies: readonly Dependency[]): Writer {
    const check = this.#compile(schema, dependencies);
    return {
      encode(value) {
        const text = stringifyJson(value);
        check(JSON.parse(text));
        return Buffer.from(text);
      },
    };
  }

  #compile(text: string, dependencies: readonly Dependency[]): Check {
    const schema = parseSchema(text);
    const draft = String(Object(schema).$schema);
    const [, module = 'ajv'] = Object.entries(DRAFTS).find(([name]) => draft.includes(name)) ?? [];
    const ajv = new (this.#load<{ default: typeof Ajv }>(module).default)(AJV_OPTIONS);
    // Ajv refuses draft 4's `id`, which many later schemas still carry and other validators ignore.
    ajv.removeKeyword('id');
    const base = Object(schema).$id ?? '';
    for (const { name, schema: source } of dependencies) {
      // A reference's name is what the `$ref` says, which Ajv first resolves against the schema's own `$id`.
      ajv.addSchema(parseSchema(source), ajv.opts.uriResolver.resolve(base, name));
    }
    const validate = ajv.compile(schema);
    return (value) => {
      if (validate(value)) return;
      throw new Error(ajv.errorsText(validate.errors, { dataVar: 'value' }), { cause: validate.errors });
    };
  }
}

/** Ajv's own keyword `$async` would make the verdict a promise, which passes for "valid". */
function parseSchema(text: string): AnySchema {
  return JSON.parse(text, (name, value) => (name === '$async' && value === true ? undefined : value));
}
