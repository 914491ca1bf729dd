import { codeOf } from '../failure.ts';
import type { Properties } from './properties.ts';

/** Loads a package that the command does not depend on, since few need it. `wanted` is what to install. */
export async function importOptional<Module>(file: Properties, name: string, wanted = name): Promise<Module> {
  try {
    return await import(name);
  } catch (error) {
    if (codeOf(error) !== 'ERR_MODULE_NOT_FOUND') throw error;
    throw file.fault(
      `Its sasl.mechanism needs a package that is not installed. Install ${wanted} where xkafka is.`,
    );
  }
}
