"""The game. Its one public interface is the `netapp` command."""
