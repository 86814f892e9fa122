// Going through a flow's transitions in a browser. One that fails stops no other.
import * as z from "zod";
import { type ErrorReport, messageOf, SecondlookError, toErrorReport } from "../../core/errors.js";
import { captureMethodSchema } from "../../core/motion/flow.js";
import type { Scene } from "../../core/motion/scene.js";
import { didYouMean, excerpt } from "../../core/wording.js";
import { isFatal } from "../../engine/run-checks.js";
import { type Film, filmScene, logIn } from "../../media/browser/film.js";
import type { StorageState } from "../../media/browser/stage.js";
import { Studio } from "../../media/browser/studio.js";
import { readDataFile } from "../config/data-file.js";
import { withApp } from "./app.js";
import type { MotionOptions } from "./options.js";
import type { FlowPlan } from "./plan.js";

export type Shot<T> = { name: string } & ({ result: T } | { error: ErrorReport });
export type Shooter = (how?: { isAudit?: boolean; reducedMotion?: boolean }) => Promise<Film>;

const storageSchema = z.object({
  cookies: z.array(z.looseObject({ name: z.string(), value: z.string() })).optional(),
  origins: z.array(z.looseObject({ origin: z.string() })).optional(),
});

async function readStorageState(path: string): Promise<StorageState> {
  const { data } = storageSchema.safeParse((await readDataFile(path, "storage state", 50e6)).value);
  if (data?.cookies || data?.origins) return { cookies: [], origins: [], ...data } as StorageState;
  const hint = 'Save one with "npx playwright codegen --save-storage=auth.json", or use login steps.';
  throw new SecondlookError(
    "bad-config",
    `${path} is no Playwright storage state: it has no list of cookies or origins.`,
    hint,
  );
}

export async function withStudio<T>(
  { capture }: MotionOptions,
  work: (studio: Studio) => Promise<T>,
): Promise<T> {
  const methods = captureMethodSchema.options;
  if (capture !== undefined && !methods.includes(capture))
    throw new SecondlookError(
      "usage",
      `There is no capture method "${capture}".`,
      `${didYouMean(capture, methods)}Choose one of ${methods.join(", ")}.`,
    );
  const studio = await Studio.open(capture);
  try {
    return await work(studio);
  } finally {
    await studio.close();
  }
}

function asOurs(error: unknown): never {
  if (error instanceof SecondlookError) throw error;
  const message = `The browser failed: ${excerpt(messageOf(error).split("\n")[0] ?? "", 300)}`;
  throw new SecondlookError(
    "tool-failed",
    message,
    "Try --capture stepped-clock, and report it as a bug if that fails too.",
    { cause: error },
  );
}

function failed(name: string, error: unknown): Shot<never> {
  if (isFatal(error) || (error instanceof SecondlookError && error.code === "cannot-write")) throw error;
  if (process.env.SECONDLOOK_DEBUG) console.error(error);
  return { name, error: toErrorReport(error) };
}

/** Starts the app, signs in, and gives `use` each transition in turn, with the means to film it. */
export async function shootFlow<T>(
  plan: FlowPlan,
  studio: Studio,
  { signal, onProgress }: MotionOptions,
  use: (scene: Scene, shoot: Shooter) => Promise<T>,
): Promise<Shot<T>[]> {
  const stored =
    plan.app.storageState === undefined ? undefined : await readStorageState(plan.app.storageState);
  const job = { signal, report: (stage: string) => onProgress?.({ path: plan.name, stage }) };
  return withApp(plan, job, async (baseUrl) => {
    const { scenes, login } = plan.at(baseUrl);
    let signingIn: Promise<StorageState> | undefined;
    const signIn = async (scene: Scene) => {
      if (login.length === 0) return stored;
      signingIn ??= logIn(studio, scene, login, { storageState: stored, signal })
        .catch(asOurs)
        .catch((error: SecondlookError) => {
          throw isFatal(error)
            ? error
            : new SecondlookError(
                "login-wall",
                `UNREVIEWABLE: the login steps failed. ${error.message}`,
                error.hint,
              );
        });
      return signingIn;
    };
    const shots: Shot<T>[] = [];
    for (const [at, scene] of scenes.entries()) {
      onProgress?.({ path: scene.name, stage: "Capturing", fraction: at / scenes.length });
      const shoot: Shooter = async (how) =>
        filmScene(studio, scene, { ...how, storageState: await signIn(scene), signal }).catch(asOurs);
      shots.push(
        await use(scene, shoot).then(
          (result) => ({ name: scene.name, result }),
          (error) => failed(scene.name, error),
        ),
      );
    }
    return shots;
  });
}
