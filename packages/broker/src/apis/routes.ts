import { ApiVersions, ErrorCode } from '@x/protocol/messages';
import { configRoutes } from './configs.ts';
import { fetch } from './fetch.ts';
import { groupApiRoutes } from './groups.ts';
import { metadataRoutes } from './metadata.ts';
import { offsetRoutes } from './offsets.ts';
import { produce } from './produce.ts';
import { type AnyRoute, maxVersionOf, route } from './route.ts';
import { shareAcknowledge } from './share-acknowledge.ts';
import { shareFetch } from './share-fetch.ts';
import { shareOffsetRoutes } from './share-offsets.ts';
import { topicRoutes } from './topics.ts';
import { transactionRoutes } from './transactions.ts';

const SOFTWARE = /^[a-zA-Z0-9](?:[a-zA-Z0-9.-]*[a-zA-Z0-9])?$/;

const apiVersions = route(ApiVersions, {
  handle({ clientSoftwareName, clientSoftwareVersion, clusterId, nodeId }, { node, version }) {
    const { controller, settings } = node.cluster;
    const named = version < 3 || (SOFTWARE.test(clientSoftwareName) && SOFTWARE.test(clientSoftwareVersion));
    if (!named || (clusterId === null) !== (nodeId === -1)) return { errorCode: ErrorCode.INVALID_REQUEST };
    if (clusterId !== null && (clusterId !== controller.clusterId || nodeId !== node.id)) {
      return { errorCode: ErrorCode.REBOOTSTRAP_REQUIRED };
    }
    const features = Object.entries({
      'group.version': 1,
      'share.version': 1,
      'transaction.version': settings.transactionVersion,
    });
    return {
      apiKeys: routes.map((each) => ({
        apiKey: each.api.key,
        // As in Kafka 4: librdkafka compresses only for a broker that lists Produce v0. Versions below 3 are refused.
        minVersion: each.api.key === produce.api.key ? 0 : each.api.minVersion,
        maxVersion: maxVersionOf(each),
      })),
      supportedFeatures: features.map(([name, level]) => ({ name, minVersion: level, maxVersion: level })),
      finalizedFeaturesEpoch: 0,
      finalizedFeatures: features.map(([name, level]) => ({
        name,
        minVersionLevel: level,
        maxVersionLevel: level,
      })),
    };
  },
  refuse: (_, errorCode) => ({ errorCode }),
});

/** All that the broker implements, and so all that it advertises. */
export const routes: readonly AnyRoute[] = [
  apiVersions,
  produce,
  fetch,
  ...metadataRoutes,
  ...offsetRoutes,
  ...groupApiRoutes,
  shareFetch,
  shareAcknowledge,
  ...shareOffsetRoutes,
  ...transactionRoutes,
  ...topicRoutes,
  ...configRoutes,
].sort((a, b) => a.api.key - b.api.key);

const byKey = new Map(routes.map((each) => [each.api.key, each]));

export function routeFor(key: number): AnyRoute | undefined {
  return byKey.get(key);
}
