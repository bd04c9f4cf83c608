<!-- A file that is opened in a file manager. Packs and save files have no registered type, and a
     content address need not show a file's name, so they come as octet-stream or zip. -->
<intent-filter>
    <action android:name="android.intent.action.VIEW" />
    <category android:name="android.intent.category.DEFAULT" />
    <data android:scheme="content" />
    <data android:mimeType="application/octet-stream" />
    <data android:mimeType="application/zip" />
    <data android:mimeType="application/json" />
    <data android:mimeType="application/vnd.sqlite3" />
    <data android:mimeType="application/x-sqlite3" />
    <data android:mimeType="text/plain" />
    <data android:mimeType="text/csv" />
    <data android:mimeType="text/comma-separated-values" />
    <data android:mimeType="text/tab-separated-values" />
</intent-filter>
<!-- A board's ID, a link or a file that is shared from another app. -->
<intent-filter>
    <action android:name="android.intent.action.SEND" />
    <category android:name="android.intent.category.DEFAULT" />
    <data android:mimeType="application/octet-stream" />
    <data android:mimeType="application/zip" />
    <data android:mimeType="application/json" />
    <data android:mimeType="application/vnd.sqlite3" />
    <data android:mimeType="application/x-sqlite3" />
    <data android:mimeType="text/plain" />
    <data android:mimeType="text/csv" />
    <data android:mimeType="text/comma-separated-values" />
    <data android:mimeType="text/tab-separated-values" />
</intent-filter>
