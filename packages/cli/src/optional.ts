import { codeOf, misuse } from './failure.ts';

/**
 * Waits for the import of a package that the command does not depend on, since few need it. `need` names what needs it,
 * and `wanted` is what to install.
 */
export async function optional<Module>(
  importing: Promise<Module>,
  need: string,
  wanted: string,
): Promise<Module> {
  try {
    return await importing;
  } catch (error) {
    if (codeOf(error) !== 'ERR_MODULE_NOT_FOUND') throw error;
    throw misuse(
      `${need} needs a package that is not installed.`,
      `Run "npm install ${wanted}" where xkafka is installed, with --global if xkafka is global.`,
    );
  }
}
