import org.infinispan.client.hotrod.RemoteCache;
import org.infinispan.client.hotrod.RemoteCacheManager;
import org.infinispan.client.hotrod.configuration.ConfigurationBuilder;

/** Usage: HotRod HOST CA PASSWORD CACHE. Uses every member, as "developer". */
public class HotRod {
  public static void main(String[] arguments) {
    ConfigurationBuilder settings = new ConfigurationBuilder();
    settings.addServer().host(arguments[0]).port(11222);
    settings.security().ssl().trustStoreFileName(arguments[1]).trustStoreType("pem").sniHostName(arguments[0]);
    settings.security().authentication().username("developer").password(arguments[2]);
    try (RemoteCacheManager manager = new RemoteCacheManager(settings.build())) {
      RemoteCache<String, String> cache = manager.getCache(arguments[3]);
      int found = 0;
      for (int i = 0; i < 100; i++) {
        if (("value-" + i).equals(cache.get("key-" + i))) found++;
      }
      System.out.println(found + " entries from " + cache.getCacheTopologyInfo().getSegmentsPerServer().size() + " members");
    }
    System.exit(0);
  }
}
