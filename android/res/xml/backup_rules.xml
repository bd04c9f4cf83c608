<?xml version="1.0" encoding="utf-8"?>
<!-- Up to Android 11. By default the unpacked Python would count too, and nothing at all is backed
     up past 25 MB. The log holds the last moves if the game was ended without a pause. -->
<full-backup-content>
    <include domain="file" path="saves/netapp.sqlite" />
    <include domain="file" path="saves/netapp.sqlite-wal" />
</full-backup-content>
